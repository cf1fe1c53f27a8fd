// More of the engine's own GLSL.
import * as B from '@babylonjs/core';
import { knot, standard, texture, vector } from './babylon.js';
import { plaid, ripples, texels } from './page.js';

const pbr = (scene, more) => Object.assign(new B.PBRMaterial('pbr', scene), { metallic: 0.3, roughness: 0.4 }, more);

function cube(scene) {
  const faces = [0, 1, 2, 3, 4, 5].map((face) => texels(16, (u, v) => [u, v, face / 5, 1]));
  const made = new B.RawCubeTexture(scene, faces, 16, undefined, undefined, true);
  made.sphericalPolynomial = new B.SphericalPolynomial();
  return made;
}

const ground = (scene, material) =>
  Object.assign(B.CreateGround('ground', { width: 7, height: 7 }, scene), {
    material,
    position: vector(0, -2, 0),
    receiveShadows: true,
  });

/** Some effects are ready only after a few frames. */
const settle = async (frame) => {
  for (let i = 0; i < 6; i++) {
    frame();
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
};

const withPbr = (change) => (scene) => {
  const material = pbr(scene, { albedoTexture: texture(scene, plaid), reflectionTexture: cube(scene) });
  change(material, scene);
  knot(scene, material);
};

const LIGHTS = {
  sun: (scene) =>
    Object.assign(new B.DirectionalLight('sun', vector(0.3, -1, 0.2), scene), {
      position: vector(-2, 6, -1),
      shadowMinZ: 1,
      shadowMaxZ: 12,
    }),
  bulb: (scene) => new B.PointLight('bulb', vector(0, 4, 0), scene),
};

const shadows =
  (light, settings, material = standard, Generator = B.ShadowGenerator) =>
  (scene) => {
    scene.activeCamera.maxZ = 20;
    Object.assign(new Generator(256, LIGHTS[light](scene)), settings).addShadowCaster(knot(scene, standard(scene)));
    ground(scene, material(scene));
    return settle;
  };

const after = (create) => (scene) => {
  scene.activeCamera.maxZ = 20;
  const mesh = knot(scene, standard(scene, { diffuseTexture: texture(scene, plaid) }));
  ground(scene, standard(scene, { reflectivityColor: B.Color3.White() }));
  create(scene, scene.activeCamera, mesh);
  return settle;
};

export const features = {
  pbrCoat: withPbr((material, scene) => {
    Object.assign(material.clearCoat, { isEnabled: true, isTintEnabled: true, bumpTexture: texture(scene, ripples) });
    material.sheen.isEnabled = material.anisotropy.isEnabled = material.iridescence.isEnabled = true;
  }),
  pbrSubSurface: withPbr(({ subSurface }) =>
    Object.assign(subSurface, {
      isRefractionEnabled: true,
      isTranslucencyEnabled: true,
      isDispersionEnabled: true,
      dispersion: 2,
    }),
  ),
  pbrParallax: withPbr((material, scene) =>
    Object.assign(material, {
      bumpTexture: texture(scene, ripples),
      useParallax: true,
      useParallaxOcclusion: true,
      enableSpecularAntiAliasing: true,
    }),
  ),
  pbrFiltering: withPbr((material) => Object.assign(material, { realTimeFiltering: true })),
  openPbr(scene) {
    // Any picture will do for the blue noise that the material fetches.
    const blank = document.createElement('canvas').toDataURL();
    B.Tools.PreprocessUrl = (url) => (url.includes('blue_noise') ? blank : url);
    knot(
      scene,
      Object.assign(new B.OpenPBRMaterial('open', scene), { coatWeight: 0.5, fuzzWeight: 0.5, thinFilmWeight: 0.5 }),
    );
    scene.environmentTexture = cube(scene);
    return settle;
  },
  fogAndClipping(scene) {
    Object.assign(scene, { fogMode: B.Scene.FOGMODE_EXP2, fogDensity: 0.1, clipPlane: new B.Plane(1, 1, 0, -1) });
    Object.assign(scene.imageProcessingConfiguration, {
      toneMappingEnabled: true,
      toneMappingType: 1,
      contrast: 1.3,
      colorCurvesEnabled: true,
    });
    const more = {
      useLogarithmicDepth: true,
      twoSidedLighting: true,
      backFaceCulling: false,
      reflectionTexture: cube(scene),
    };
    knot(scene, standard(scene, more));
  },
  morphs(scene) {
    const mesh = knot(scene, standard(scene));
    mesh.morphTargetManager = new B.MorphTargetManager(scene);
    for (const stretch of [1.5, 0.8]) {
      const target = B.MorphTarget.FromMesh(mesh, 'target', 0.7);
      target.setPositions(target.getPositions().map((value, i) => (i % 3 ? value : value * stretch)));
      mesh.morphTargetManager.addTarget(target);
    }
  },
  nodeMaterial(scene) {
    const material = new B.NodeMaterial('node', scene, { shaderLanguage: B.ShaderLanguage.GLSL });
    material.setToDefault();
    const position = new B.InputBlock('position').setAsAttribute('position');
    const [output] = material._fragmentOutputNodes;
    const colour = new B.VectorMergerBlock('colour');
    for (const [i, Noise] of [B.SimplexPerlin3DBlock, B.WorleyNoise3DBlock, B.CloudBlock].entries()) {
      const noise = new Noise('noise');
      position.output.connectTo(noise.seed);
      if (noise.jitter) Object.assign(new B.InputBlock('jitter'), { value: 1 }).output.connectTo(noise.jitter);
      (noise.x ?? noise.output).connectTo([colour.x, colour.y, colour.z][i]);
    }
    output.rgba.connectedPoint.disconnectFrom(output.rgba);
    colour.xyzOut.connectTo(output.rgb);
    material.build();
    knot(scene, material);
  },
  shadowPoisson: shadows('sun', { usePoissonSampling: true }),
  shadowBlurred: shadows('sun', { useBlurCloseExponentialShadowMap: true, useKernelBlur: true, blurKernel: 8 }),
  shadowPcf: shadows('sun', { usePercentageCloserFiltering: true }, pbr),
  shadowPcss: shadows('sun', { useContactHardeningShadow: true }),
  shadowCube: shadows('bulb', {}),
  shadowCascades: shadows('sun', {}, standard, B.CascadedShadowGenerator),
  shadowCascadesPcss: shadows(
    'sun',
    { useContactHardeningShadow: true, cascadeBlendPercentage: 0.1 },
    pbr,
    B.CascadedShadowGenerator,
  ),
  linesAndSprites(scene) {
    B.CreateDashedLines('dashes', { points: [vector(-2, -2, 0), vector(2, 1, 0)] }, scene);
    B.CreateGreasedLine(
      'greased',
      { points: [-2, 2, 0, 0, 1, 0, 2, 2, 0] },
      { width: 0.2, color: B.Color3.Red() },
      scene,
    );
    const manager = new B.SpriteManager('sprites', '', 4, 32, scene);
    manager.texture = texture(scene, plaid);
    new B.Sprite('sprite', manager).size = 2;
    return settle;
  },
  pipeline: after((scene, camera) =>
    Object.assign(new B.DefaultRenderingPipeline('default', true, scene, [camera]), {
      fxaaEnabled: true,
      bloomEnabled: true,
      bloomThreshold: 0.3,
      sharpenEnabled: true,
      chromaticAberrationEnabled: true,
      depthOfFieldEnabled: true,
    }),
  ),
  glow: after((scene, _, mesh) => {
    mesh.material.emissiveColor = new B.Color3(0.4, 0.1, 0);
    new B.GlowLayer('glow', scene);
    new B.HighlightLayer('highlight', scene).addMesh(mesh, B.Color3.Green());
  }),
  ambientOcclusion: after((scene, camera) => new B.SSAO2RenderingPipeline('ssao', scene, 1, [camera], true)),
  reflections: after((scene, camera) => new B.SSRRenderingPipeline('ssr', scene, [camera], true)),
  motionBlur: after((scene, camera) => new B.MotionBlurPostProcess('blur', scene, 1, camera)),
  curvature: after((scene, camera) => new B.ScreenSpaceCurvaturePostProcess('curvature', scene, 1, camera)),
  lightScattering: after((_, camera, mesh) => new B.VolumetricLightScatteringPostProcess('rays', 1, camera, mesh, 30)),
  lens: after(
    (scene, camera) =>
      new B.LensRenderingPipeline(
        'lens',
        { edge_blur: 1, chromatic_aberration: 1, distortion: 1, dof_focus_distance: 5, dof_gain: 1 },
        scene,
        1,
        [camera],
      ),
  ),
  transparency: after((scene, _, mesh) => {
    mesh.material.alpha = 0.5;
    scene.useOrderIndependentTransparency = true;
  }),
  splats(scene) {
    const splat = () => {
      const floats = Float32Array.from({ length: 6 }, (_, i) => (i < 3 ? 4 * Math.random() - 2 : 0.3 * Math.random()));
      return [...new Uint8Array(floats.buffer), ...Array.from({ length: 8 }, () => 255 * Math.random())];
    };
    const mesh = new B.GaussianSplattingMesh('splats', null, scene);
    mesh.material._shaderLanguage = B.ShaderLanguage.GLSL;
    mesh.updateData(new Uint8Array(Array.from({ length: 200 }, splat).flat()).buffer);
    return settle;
  },
};
