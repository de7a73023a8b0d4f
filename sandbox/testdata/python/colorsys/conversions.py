import colorsys

for colour in [(0.2, 0.4, 0.4), (1, 0, 0), (0.5, 0.5, 0.5), (0.9, 0.1, 0.7), (0.1, 0.8, 0.3)]:
    print(colorsys.rgb_to_hsv(*colour), colorsys.rgb_to_hls(*colour), colorsys.rgb_to_yiq(*colour))
    print(colorsys.hsv_to_rgb(*colour), colorsys.hls_to_rgb(*colour), [round(part, 12) for part in colorsys.yiq_to_rgb(*colour)])
