import * as THREE from 'three';
import groundFragment from './shaders/ground/fragment.glsl';
import groundVertex from './shaders/ground/vertex.glsl';
import markerFragment from './shaders/marker.fs';
import markerVertex from './shaders/marker.vs';

// The page decides these at run time, so the build has to keep both arms of each conditional.
const defines = new URLSearchParams(location.search).has('striped') ? { STRIPES: '24.0', HILLY: '' } : {};

const ground = new THREE.ShaderMaterial({
  vertexShader: groundVertex,
  fragmentShader: groundFragment,
  uniforms: { ...THREE.UniformsLib.fog, uSun: { value: new THREE.Vector3(0.5, 0.3, 0.8).normalize() } },
  defines,
  fog: true,
});

const marker = new THREE.RawShaderMaterial({ vertexShader: markerVertex, fragmentShader: markerFragment, defines });

const ball = new THREE.ShaderMaterial({
  vertexShader: /* glsl */ `
    varying vec3 vNormal;

    void main() {
      vNormal = normalMatrix * normal;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    #include <packing>
    varying vec3 vNormal;

    void main() {
      // Each direction has a colour of its own.
      vec3 direction = normalize(vNormal);
      gl_FragColor = vec4(packNormalToRGB(direction), 1.0);
    }`,
});

const scene = new THREE.Scene();
scene.fog = new THREE.Fog(0x8899aa, 3, 8);
scene.add(
  new THREE.Mesh(new THREE.PlaneGeometry(6, 6, 48, 48), ground).rotateX(-1.2),
  new THREE.Mesh(new THREE.CircleGeometry(0.3), marker).translateX(-0.8).translateY(1),
  new THREE.Mesh(new THREE.SphereGeometry(0.4), ball).translateX(0.7).translateY(1),
);
const camera = new THREE.PerspectiveCamera(50).translateZ(4);
new THREE.WebGLRenderer({ canvas: document.querySelector('canvas'), preserveDrawingBuffer: true }).render(
  scene,
  camera,
);

const characters = [groundVertex, groundFragment, markerVertex, markerFragment].join('').length;
document.querySelector('p').textContent = `Drawn by ${characters} characters of GLSL.`;
