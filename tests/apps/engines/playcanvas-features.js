// More of the engine's own GLSL.
import * as pc from 'playcanvas';
import bloom from 'playcanvas/scripts/posteffects/posteffect-bloom.js' with { type: 'text' };
import bokeh from 'playcanvas/scripts/posteffects/posteffect-bokeh.js' with { type: 'text' };
import huesaturation from 'playcanvas/scripts/posteffects/posteffect-huesaturation.js' with { type: 'text' };
import ssao from 'playcanvas/scripts/posteffects/posteffect-ssao.js' with { type: 'text' };
import verticaltiltshift from 'playcanvas/scripts/posteffects/posteffect-verticaltiltshift.js' with { type: 'text' };
import { plaid, ripples, spot, texels } from './page.js';
import { add, box, shape, standard, texture, torus } from './playcanvas.js';

/** From here on the engine takes GLSL wherever it has both languages. */
function preferGlsl({ graphicsDevice }) {
  if (preferGlsl.isDone) return;
  preferGlsl.isDone = true;
  Object.defineProperty(pc.ShaderChunks.prototype, 'useWGSL', { value: false });
  const chunks = pc.ShaderChunks.get(graphicsDevice, pc.SHADERLANGUAGE_GLSL);
  const { createShader } = pc.ShaderUtils;
  pc.ShaderUtils.createShader = (device, options) => {
    const { vertexChunk, fragmentChunk, vertexWGSL, fragmentWGSL, ...rest } = options;
    const { vertexGLSL = chunks.get(vertexChunk), fragmentGLSL = chunks.get(fragmentChunk) } = options;
    // The pass that composes a frame picks its includes by the device.
    const hasGlsl = vertexGLSL && fragmentGLSL && !options.uniqueName.startsWith('Compose');
    return createShader(device, hasGlsl ? { ...rest, vertexGLSL, fragmentGLSL } : options);
  };
}

function cube({ graphicsDevice }) {
  const faces = [0, 1, 2, 3, 4, 5].map((face) => texels(16, (u, v) => [u, v, face / 5, 1]));
  return new pc.Texture(graphicsDevice, { width: 16, height: 16, cubemap: true, levels: [faces] });
}

const ring = (app, more) =>
  shape(app, torus(), standard({ diffuseMap: texture(app, plaid), ...more }), [0, 0.3, 0], [50, 0, 20]);

const wall = (app) => shape(app, box(3), standard(), [0, 0, -5]);

const material = (more) => (app) => {
  const metal = { useMetalness: true, metalness: 0.4, gloss: 0.7, cubeMap: cube(app) };
  ring(app, { ...metal, ...more(app) });
};

const shadows = (type, shadowType, more) => (app) => {
  ring(app);
  wall(app);
  const light = {
    type,
    shadowType,
    castShadows: true,
    shadowResolution: 256,
    shadowDistance: 14,
    range: 20,
    shadowBias: 0.2,
    normalOffsetBias: 0.05,
  };
  add(app, 'light', { ...light, ...more }, [1, 1, 5], [80, 10, 0]);
};

const framed = (change) => (app, camera, frame) => {
  ring(app);
  wall(app);
  const cameraFrame = new pc.CameraFrame(app, camera);
  change(cameraFrame);
  cameraFrame.update();
  camera.entity.on('destroy', () => cameraFrame.destroy());
  frame();
};

/** The package's post-effects are classic scripts, and have only GLSL. */
const scripted = (script, more) => (app, camera) => {
  ring(app);
  wall(app);
  const Effect = new Function('pc', `${script}\nreturn ${/^class (\w+)/m.exec(script)[1]};`)(pc);
  camera.postEffects.addEffect(Object.assign(new Effect(app.graphicsDevice, { entity: camera.entity }), more));
};

const builders = {
  scriptedBloom: scripted(bloom),
  scriptedBokeh: scripted(bokeh),
  scriptedHue: scripted(huesaturation, { hue: 0.3, saturation: 0.2 }),
  scriptedOcclusion: scripted(ssao),
  scriptedTiltShift: scripted(verticaltiltshift),
  coat: material((app) => ({
    clearCoat: 1,
    clearCoatNormalMap: texture(app, ripples),
    useSheen: true,
    sheen: pc.Color.RED,
    useIridescence: true,
    iridescence: 1,
    iridescenceThicknessMax: 400,
  })),
  anisotropy: material(() => ({
    enableGGXSpecular: true,
    anisotropyIntensity: 0.8,
    refraction: 0.5,
    twoSidedLighting: true,
  })),
  parallax: material((app) => ({
    normalMap: texture(app, ripples),
    heightMap: texture(app, plaid),
    aoMap: texture(app, plaid),
    emissiveMap: texture(app, spot),
    opacityMap: texture(app, spot),
    alphaTest: 0.05,
  })),
  dithered: material(() => ({ opacity: 0.5, opacityDither: pc.DITHER_BAYER8 })),
  refraction(app, camera) {
    wall(app);
    camera.requestSceneColorMap(true);
    ring(app, {
      useMetalness: true,
      metalness: 0,
      useDynamicRefraction: true,
      refraction: 0.8,
      thickness: 0.5,
      dispersion: 2,
      blendType: pc.BLEND_NORMAL,
    });
  },
  sky(app, camera) {
    app.scene.envAtlas = pc.EnvLighting.generateAtlas(cube(app), {
      size: 64,
      numReflectionSamples: 16,
      numAmbientSamples: 16,
    });
    camera.toneMapping = pc.TONEMAP_ACES2;
    camera.entity.on('destroy', () => Object.assign(app.scene, { envAtlas: null }));
    ring(app, { useMetalness: true, gloss: 0.7 });
  },
  morphs(app) {
    const instance = ring(app);
    const deltaPositions = new Float32Array(torus().positions.map((value, i) => (i % 3 ? 0 : 0.5 * value)));
    instance.mesh.morph = new pc.Morph(
      [new pc.MorphTarget({ deltaPositions, defaultWeight: 0.7 })],
      app.graphicsDevice,
    );
    instance.morphInstance = new pc.MorphInstance(instance.mesh.morph);
  },
  shadowPcf: shadows('directional', pc.SHADOW_PCF3_32F),
  shadowCascades: shadows('directional', pc.SHADOW_PCF5_32F, { numCascades: 3, cascadeBlend: 0.1 }),
  shadowVsm: shadows('directional', pc.SHADOW_VSM_16F),
  shadowPcss: shadows('directional', pc.SHADOW_PCSS_32F),
  shadowSpot: shadows('spot', pc.SHADOW_PCF3_32F),
  shadowOmni: shadows('omni', pc.SHADOW_PCF3_32F),
  cookies(app) {
    Object.assign(app.scene.lighting, { cookiesEnabled: true, areaLightsEnabled: true });
    wall(app);
    add(
      app,
      'light',
      { type: 'spot', range: 20, cookie: texture(app, plaid), cookieChannel: 'rgb' },
      [0, 0, 4],
      [90, 0, 0],
    );
    add(app, 'light', { type: 'omni', shape: pc.LIGHTSHAPE_DISK, range: 8 }, [1, 1, 0], [90, 0, 0]);
  },
  bloom: framed(({ bloom, vignette, fringing, grading, rendering }) => {
    bloom.intensity = 0.1;
    vignette.intensity = rendering.sharpness = 0.5;
    fringing.intensity = 20;
    grading.enabled = true;
  }),
  ambientOcclusion: framed(({ ssao }) => Object.assign(ssao, { type: pc.SSAOTYPE_LIGHTING })),
  depthOfField: framed(({ dof }) =>
    Object.assign(dof, { enabled: true, nearBlur: true, focusDistance: 7, focusRange: 1 }),
  ),
  temporal: framed(({ taa }) => Object.assign(taa, { enabled: true })),
};

const inGlsl =
  (build) =>
  (app, ...more) => {
    preferGlsl(app);
    return build(app, ...more);
  };

export const features = Object.fromEntries(Object.entries(builders).map(([name, build]) => [name, inGlsl(build)]));
