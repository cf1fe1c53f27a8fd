import * as pc from 'playcanvas';
import { AWKWARD, plaid, ripples, spot, texels, watched } from './page.js';

export const texture = ({ graphicsDevice }, colourAt) =>
  new pc.Texture(graphicsDevice, {
    width: 32,
    height: 32,
    mipmaps: false,
    minFilter: pc.FILTER_LINEAR,
    levels: [texels(32, colourAt)],
  });

/** The engine has WGSL of its own for this material, and uses GLSL once a chunk is given only in GLSL. */
export function standard(more) {
  const material = Object.assign(new pc.StandardMaterial(), more);
  material.getShaderChunks(pc.SHADERLANGUAGE_GLSL).set('litUserDeclarationPS', 'const float TINT = 0.9;');
  material.shaderChunksVersion = pc.version.split('.', 2).join('.');
  material.update();
  return material;
}

export function add(app, component, data, position = [0, 0, 0], angles = [0, 0, 0]) {
  const entity = new pc.Entity();
  if (component) entity.addComponent(component, data);
  entity.setPosition(...position);
  entity.setEulerAngles(...angles);
  app.root.addChild(entity);
  return entity;
}

export const shape = (app, geometry, material, ...place) => {
  const instance = new pc.MeshInstance(pc.Mesh.fromGeometry(app.graphicsDevice, geometry), material);
  add(app, 'render', { meshInstances: [instance] }, ...place);
  return instance;
};

export const torus = () => new pc.TorusGeometry({ tubeRadius: 0.5, ringRadius: 1.3 });

export const box = (half) => new pc.BoxGeometry({ halfExtents: new pc.Vec3(half, half, half) });

const shader = (uniqueName, vertexGLSL, fragmentGLSL) =>
  new pc.ShaderMaterial({
    uniqueName,
    vertexGLSL,
    fragmentGLSL,
    attributes: { position: pc.SEMANTIC_POSITION, normal: pc.SEMANTIC_NORMAL, uv: pc.SEMANTIC_TEXCOORD0 },
  });

export const scenes = {
  lit(app) {
    shape(
      app,
      torus(),
      standard({ diffuse: new pc.Color(0.9, 0.4, 0.2), gloss: 0.6, specular: pc.Color.GRAY }),
      [-0.7, 0, 0],
      [50, 0, 0],
    );
    shape(
      app,
      new pc.SphereGeometry({ radius: 1 }),
      standard({ useMetalness: true, metalness: 0.3, gloss: 0.5 }),
      [1.3, 0.6, 1],
    );
    add(app, 'light', { type: 'omni', color: new pc.Color(0.2, 0.4, 1), range: 12 }, [2, 3, 4]);
    add(app, 'light', { type: 'spot', range: 12, innerConeAngle: 5, outerConeAngle: 25 }, [-2, 0, 4], [90, -20, 0]);
  },

  textured(app) {
    const material = shader(
      'textured',
      `attribute vec3 position;
      attribute vec3 normal;
      attribute vec2 uv;
      uniform mat4 matrix_model;
      uniform mat4 matrix_viewProjection;
      uniform mat3 turn;
      varying vec2 vUv;
      varying vec3 unread;
      void main() {
        vUv = (turn * vec3(uv, 1.0)).xy;
        gl_Position = matrix_viewProjection * matrix_model * vec4(position, 1.0);
      }`,
      `uniform sampler2D map;
      uniform vec4 tints[2];
      uniform int edge;
      varying vec2 vUv;
      void main() {
        vec4 colour = texture2D(map, vUv);
        gl_FragColor = int(gl_FragCoord.x) > edge ? colour * tints[0] : colour.bgra * tints[1];
      }`,
    );
    material.setParameter('map', texture(app, plaid));
    material.setParameter('tints[0]', [1, 0.8, 0.6, 1, 0.5, 1, 1, 1]);
    material.setParameter('edge', 80);
    material.setParameter('turn', [0.9, 0.3, 0, -0.2, 1.1, 0, 0.1, 0.2, 1]);
    shape(app, box(1), material, [-1.2, 0, 0], [20, 30, 0]);
    shape(
      app,
      box(0.9),
      standard({ diffuseMap: texture(app, plaid), normalMap: texture(app, ripples) }),
      [1.2, 0.5, 0],
      [30, -20, 0],
    );
  },

  skinned(app) {
    const geometry = new pc.CylinderGeometry({ height: 4, radius: 0.6, heightSegments: 12 });
    const heights = geometry.positions.filter((_, i) => i % 3 === 1);
    geometry.blendIndices = heights.flatMap(() => [0, 1, 0, 0]);
    geometry.blendWeights = heights.flatMap((y) => [0.5 - y / 4, 0.5 + y / 4, 0, 0]);
    const arm = shape(app, geometry, standard({ diffuse: new pc.Color(0.3, 0.9, 0.5) }));
    arm.mesh.skin = new pc.Skin(app.graphicsDevice, [new pc.Mat4(), new pc.Mat4()], ['shoulder', 'elbow']);
    const bones = [add(app), add(app, null, null, [0, 0, 0], [20, 0, 60])];
    arm.skinInstance = Object.assign(new pc.SkinInstance(arm.mesh.skin), { bones });
    arm.cull = false;
  },

  instanced(app) {
    const matrixAt = (x, y) =>
      new pc.Mat4().setTRS(new pc.Vec3(x, y, 0), new pc.Quat().setFromEulerAngles(50 * x, 50 * y, 20), pc.Vec3.ONE);
    const matrices = Array.from({ length: 25 }, (_, i) => [...matrixAt((i % 5) - 2, Math.floor(i / 5) - 2).data]);
    const format = pc.VertexFormat.getDefaultInstancingFormat(app.graphicsDevice);
    const buffer = new pc.VertexBuffer(app.graphicsDevice, format, 25, { data: new Float32Array(matrices.flat()) });
    shape(app, box(0.3), standard({ diffuseMap: texture(app, plaid) })).setInstancing(buffer);
  },

  postProcess(app, camera) {
    shape(app, torus(), standard({ diffuseMap: texture(app, plaid) }), [0, 0.3, 0], [50, 0, 20]);
    const fringe = pc.ShaderUtils.createShader(app.graphicsDevice, {
      uniqueName: 'fringe',
      attributes: { aPosition: pc.SEMANTIC_POSITION },
      vertexGLSL: pc.PostEffect.quadVertexShader,
      fragmentGLSL: `
        varying vec2 vUv0;
        uniform sampler2D picture;
        uniform vec2 shift;
        void main() {
          vec3 sum = vec3(0.0);
          for (int i = 0; i < 3; i++) sum[i] = texture2D(picture, vUv0 + float(i) * shift)[i];
          gl_FragColor = vec4(sum * (0.5 + gl_FragCoord.x / 256.0) + 40.0 * dFdx(vUv0.x), 1.0);
        }`,
    });
    const effect = new pc.PostEffect(app.graphicsDevice);
    effect.render = (input, output, rectangle) => {
      app.graphicsDevice.scope.resolve('picture').setValue(input.colorBuffer);
      app.graphicsDevice.scope.resolve('shift').setValue([3 / 256, 0]);
      effect.drawQuad(output, fringe, rectangle);
    };
    camera.postEffects.addEffect(effect);
  },

  // The engine's particle system has only WGSL on WebGPU, so these particles are a material's own.
  particles(app) {
    const material = shader(
      'particles',
      `attribute vec3 position;
      uniform mat4 matrix_viewProjection;
      uniform float time;
      varying vec2 vUv;
      varying vec4 colour;
      void main() {
        int corner = gl_VertexID % 4;
        float age = fract(time + float(gl_VertexID / 4) / 100.0);
        vUv = vec2(corner & 1, corner >> 1);
        colour = mix(vec4(1.0, 0.5, 0.1, 1.0), vec4(0.1, 0.4, 1.0, 0.5), age);
        vec3 centre = age * (position + vec3(0.0, 5.0 - 4.0 * age, 0.0));
        gl_Position = matrix_viewProjection * vec4(centre + vec3(vUv - 0.5, 0.0) * (0.4 + age), 1.0);
      }`,
      `uniform sampler2D map;
      varying vec2 vUv;
      varying vec4 colour;
      void main() {
        gl_FragColor = colour * texture2D(map, vUv);
        if (gl_FragColor.a < 0.004) discard;
      }`,
    );
    Object.assign(material, { blendType: pc.BLEND_NORMAL, depthWrite: false });
    material.setParameter('map', texture(app, spot));
    material.setParameter('time', 0.305);
    const velocities = Array.from({ length: 100 }, () => [0, 0, 0].map(() => 5 * Math.random() - 2.5));
    const geometry = Object.assign(new pc.Geometry(), {
      positions: velocities.flatMap((velocity) => Array(4).fill(velocity).flat()),
      indices: velocities.flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * i + corner)),
    });
    shape(app, geometry, material);
  },

  awkward(app) {
    const material = shader(
      'awkward',
      `attribute vec3 position;
      uniform mat4 matrix_viewProjection;
      varying vec2 place;
      void main() {
        place = position.xy;
        gl_Position = matrix_viewProjection * vec4(position, 1.0);
        gl_PointSize = 1.0;
      }`,
      AWKWARD,
    );
    material.setParameter('map', texture(app, plaid));
    material.setParameter('weights[0]', [1, 0.8, 0.6]);
    shape(app, new pc.SphereGeometry({ radius: 2 }), material);
  },

  broken(app) {
    const vertex = 'attribute vec3 position;\nvoid main() { gl_Position = vec4(position, 1.0); }';
    shape(app, box(1), shader('broken', vertex, 'void main() { gl_FragColor = vec4(tpyo); }'));
  },
};

async function createDevice(canvas, route, options) {
  const urls = route === 'own' && { glslangUrl: '/compilers/glslang.js', twgslUrl: '/compilers/twgsl.js' };
  const deviceTypes = [route === 'webgl' ? 'webgl2' : 'webgpu'];
  const sinter = route === 'sinter' && (await import('/compilers/sinter.js'));
  const device = await pc.createGraphicsDevice(canvas, { deviceTypes, antialias: false, ...urls });
  if (sinter) sinter.withSinter(device, options);
  return route === 'webgl' ? device : Object.assign(device, watched(device));
}

export async function start(canvas, route, options) {
  const app = new pc.Application(canvas, { graphicsDevice: await createDevice(canvas, route, options) });
  app.scene.ambientLight = new pc.Color(0.2, 0.2, 0.25);
  const frame = () => {
    app.update(0);
    app.graphicsDevice.frameStart();
    app.render();
    app.graphicsDevice.frameEnd();
  };

  return async (build, capture) => {
    const { camera } = add(app, 'camera', { clearColor: new pc.Color(0.2, 0.2, 0.3) }, [0, 0, 7]);
    add(app, 'light', { type: 'directional' }, [0, 0, 0], [50, 25, 0]);
    await build(app, camera, frame);
    frame();
    capture();
    for (const child of [...app.root.children]) child.destroy();
  };
}
