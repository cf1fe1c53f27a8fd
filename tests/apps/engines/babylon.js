import * as B from '@babylonjs/core';
import { ThinParticleSystem } from '@babylonjs/core/Particles/thinParticleSystem.js';
import { AWKWARD, plaid, ripples, spot, texels, watched } from './page.js';

export const vector = (x, y, z) => new B.Vector3(x, y, z);

export function texture(scene, colourAt) {
  const made = B.RawTexture.CreateRGBATexture(
    texels(32, colourAt),
    32,
    32,
    scene,
    false,
    false,
    B.Texture.BILINEAR_SAMPLINGMODE,
  );
  made.wrapU = made.wrapV = B.Texture.WRAP_ADDRESSMODE;
  return made;
}

export const standard = (scene, more) => Object.assign(new B.StandardMaterial('standard', scene), more);

export const knot = (scene, material) =>
  Object.assign(B.CreateTorusKnot('knot', { radius: 1, tube: 0.3, radialSegments: 64, tubularSegments: 12 }, scene), {
    material,
  });

function shader(scene, vertexSource, fragmentSource, options) {
  return new B.ShaderMaterial('custom', scene, { vertexSource, fragmentSource }, options);
}

export const scenes = {
  lit(scene) {
    knot(scene, standard(scene, { diffuseColor: new B.Color3(0.9, 0.4, 0.2) })).position.x = -1;
    const ball = B.CreateSphere('ball', { diameter: 2 }, scene);
    ball.position = vector(1.3, 0.6, -1);
    ball.material = Object.assign(new B.PBRMaterial('pbr', scene), { metallic: 0.3, roughness: 0.5 });
    new B.PointLight('point', vector(2, 3, -4), scene).diffuse = new B.Color3(0.2, 0.4, 1);
    new B.SpotLight('spot', vector(-3, 0, -4), vector(0.5, 0, 1), 0.8, 8, scene);
  },

  textured(scene) {
    const material = shader(
      scene,
      `attribute vec3 position;
      attribute vec3 normal;
      attribute vec2 uv;
      uniform mat4 worldViewProjection;
      uniform mat3 turn;
      varying vec2 vUv;
      varying vec3 unread;
      void main() {
        vUv = (turn * vec3(uv, 1.0)).xy;
        gl_Position = worldViewProjection * vec4(position, 1.0);
      }`,
      `uniform sampler2D map;
      uniform vec4 tints[2];
      uniform bool isStriped;
      varying vec2 vUv;
      void main() {
        vec4 colour = texture2D(map, vUv);
        gl_FragColor = isStriped && gl_FragCoord.y > 128.0 ? colour * tints[0] : colour.bgra * tints[1];
      }`,
      { attributes: ['position', 'normal', 'uv'], uniforms: ['worldViewProjection'], samplers: ['map'] },
    );
    material
      .setTexture('map', texture(scene, plaid))
      .setArray4('tints', [1, 0.8, 0.6, 1, 0.5, 1, 1, 1])
      .setInt('isStriped', 1);
    material.setMatrix3x3('turn', [0.9, 0.3, 0, -0.2, 1.1, 0, 0.1, 0.2, 1]);
    Object.assign(B.CreateBox('custom', { size: 2 }, scene), { material, position: vector(-1.2, 0, 0) });
    Object.assign(B.CreateBox('standard', { size: 1.8 }, scene), {
      material: standard(scene, { diffuseTexture: texture(scene, plaid), bumpTexture: texture(scene, ripples) }),
      position: vector(1.2, 0.5, 0),
    });
  },

  skinned(scene) {
    const arm = B.CreateCylinder('arm', { height: 4, diameter: 1.2, subdivisions: 12 }, scene);
    const heights = arm.getVerticesData('position').filter((_, i) => i % 3 === 1);
    arm.setVerticesData(
      'matricesIndices',
      [...heights].flatMap(() => [0, 1, 0, 0]),
    );
    arm.setVerticesData(
      'matricesWeights',
      [...heights].flatMap((y) => [0.5 - y / 4, 0.5 + y / 4, 0, 0]),
    );
    arm.skeleton = new B.Skeleton('skeleton', 'skeleton', scene);
    const shoulder = new B.Bone('shoulder', arm.skeleton, null, B.Matrix.Identity());
    new B.Bone('elbow', arm.skeleton, shoulder, B.Matrix.Identity()).rotation = vector(0.3, 0, 1.1);
    arm.material = standard(scene, { diffuseColor: new B.Color3(0.3, 0.9, 0.5) });
  },

  instanced(scene) {
    const box = Object.assign(B.CreateBox('box', { size: 0.6 }, scene), { material: standard(scene) });
    const places = Array.from({ length: 25 }, (_, i) => [(i % 5) - 2, Math.floor(i / 5) - 2]);
    const matrixAt = ([x, y]) => B.Matrix.RotationYawPitchRoll(x, y, 0.3).multiply(B.Matrix.Translation(x, y, 0));
    box.thinInstanceSetBuffer('matrix', new Float32Array(places.flatMap((place) => [...matrixAt(place).m])));
    box.thinInstanceSetBuffer(
      'color',
      new Float32Array(places.flatMap(([x, y]) => [0.6 + x / 5, 0.6 + y / 5, 0.7, 1])),
      4,
    );
  },

  postProcess(scene) {
    knot(scene, standard(scene, { diffuseTexture: texture(scene, plaid) }));
    B.Effect.ShadersStore.fringeFragmentShader = `
      varying vec2 vUV;
      uniform sampler2D textureSampler;
      uniform vec2 shift;
      void main() {
        vec3 sum = vec3(0.0);
        for (int i = 0; i < 3; i++) sum[i] = texture2D(textureSampler, vUV + float(i) * shift)[i];
        gl_FragColor = vec4(sum * (0.5 + gl_FragCoord.y / 256.0) + 40.0 * dFdy(vUV.y), 1.0);
      }`;
    const fringe = new B.PostProcess('fringe', 'fringe', ['shift'], null, 1, scene.activeCamera);
    fringe.onApply = (effect) => effect.setFloat2('shift', 3 / 256, 2 / 256);
  },

  particles(scene) {
    const system = new B.ParticleSystem('sparks', 200, scene);
    Object.assign(system, {
      particleTexture: texture(scene, spot),
      emitter: vector(0, -1, 0),
      minSize: 0.3,
      maxSize: 0.9,
    });
    Object.assign(system, { color1: new B.Color4(1, 0.5, 0.1, 1), color2: new B.Color4(0.1, 0.4, 1, 1) });
    Object.assign(system, { minLifeTime: 5, maxLifeTime: 5, emitRate: 60, preWarmCycles: 200 });
    system.blendMode = B.ParticleSystem.BLENDMODE_STANDARD;
    system.createSphereEmitter(1);
    return () => {
      system.start();
      system.updateSpeed = 0;
    };
  },

  awkward(scene) {
    const material = shader(
      scene,
      `attribute vec3 position;
      uniform mat4 worldViewProjection;
      varying vec2 place;
      void main() {
        place = position.xy;
        gl_Position = worldViewProjection * vec4(position, 1.0);
        gl_PointSize = 1.0;
      }`,
      `#define DISABLE_UNIFORMITY_ANALYSIS
      ${AWKWARD}`,
      { attributes: ['position'], uniforms: ['worldViewProjection'], samplers: ['map'] },
    );
    knot(scene, material.setTexture('map', texture(scene, plaid)).setFloats('weights', [1, 0.8, 0.6]));
  },

  broken(scene) {
    const fragment = 'void main() { gl_FragColor = vec4(tpyo); }';
    knot(scene, shader(scene, 'void main() { gl_Position = vec4(0.0); }', fragment));
  },
};

async function createEngine(canvas, route, options) {
  if (route === 'webgl') return new B.Engine(canvas, false);
  const paths = (name) => ({ jsPath: `/compilers/${name}.js`, wasmPath: `/compilers/${name}.wasm` });
  const engineOptions =
    route === 'sinter'
      ? (await import('/compilers/sinter.js')).withSinter({ antialias: false }, options)
      : { antialias: false, glslangOptions: paths('glslang'), twgslOptions: paths('twgsl') };
  const engine = await B.WebGPUEngine.CreateAsync(canvas, engineOptions);
  await engine.prepareGlslangAndTintAsync();
  const { glslang, twgsl } = watched({ glslang: engine._glslang, twgsl: B.WebGPUTintWASM._Twgsl });
  engine._glslang = glslang;
  B.WebGPUTintWASM._Twgsl = twgsl;
  return engine;
}

export async function start(canvas, route, options) {
  // Whatever the engine would fetch from its makers' site, it asks this server for.
  B.Tools.CDNBaseUrl = location.origin;
  // The engine has WGSL of its own for its materials, and uses their GLSL only when it is told to.
  for (const part of [ThinParticleSystem, ...Object.values(B)]) if (part?.ForceGLSL === false) part.ForceGLSL = true;
  const engine = await createEngine(canvas, route, options);
  const frame = (scene) => {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };

  return async (build, capture) => {
    const scene = new B.Scene(engine);
    scene.useConstantAnimationDeltaTime = true;
    new B.ArcRotateCamera('camera', -1.2, 1.2, 7, vector(0, 0, 0), scene);
    new B.HemisphericLight('sky', vector(0.3, 1, -0.4), scene).intensity = 0.7;
    const whenReady = await build(scene);
    const hasFailed = () => Object.values(engine._compiledEffects).some((effect) => effect.getCompilationError());
    const isReady = () => scene.isReady() && (scene.environmentBRDFTexture?.isReady() ?? true);
    while (!isReady() && !hasFailed()) await new Promise((resolve) => setTimeout(resolve, 1));
    await whenReady?.(() => frame(scene));
    frame(scene);
    capture();
    scene.dispose();
  };
}
