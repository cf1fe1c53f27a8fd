struct Spot { centre: vec2f, colour: vec3f, radius: f32 }

fn cover(spot: Spot, place: vec2f) -> vec3f {
  return select(vec3f(), spot.colour, distance(place, spot.centre) < spot.radius);
}
