// A library, of which each shader uses a part.

float ripple(in vec2 place, in float frequency) {
  vec2 waves = sin(place * frequency);
  return waves.x * waves.y;
}

float hills(in vec2 place) {
  float height = 0.0;
  float strength = 0.50;
  for (int octave = 1; octave <= 3; octave++) {
    height += strength * ripple(place, 1.5 * float(octave));
    strength *= 0.50;
  }
  return height;
}

float stripe(in float distanceAlong, in float count) {
  return step(0.5, fract(distanceAlong * count));
}
