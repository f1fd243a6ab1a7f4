-- The art is 320 by 180. Drawing it through a zoom of 3 lets it scroll by thirds of a pixel.
return { title = "Wick", identity = "moth-wick", width = 960, height = 540 }
