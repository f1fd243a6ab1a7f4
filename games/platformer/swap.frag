// A palette swap. Each colour in the top row of `coats` becomes the one that lies `row` pixels below it.
uniform sampler2D coats;
uniform int row;

vec4 shade(vec2 uv, vec4 color) {
  vec4 pixel = sample_image(uv);
  for (int column = 0; column < 4; column++) {
    if (distance(pixel.rgb, texelFetch(coats, ivec2(column, 0), 0).rgb) < 0.02) {
      return vec4(texelFetch(coats, ivec2(column, row), 0).rgb, pixel.a) * color;
    }
  }
  return pixel * color;
}
