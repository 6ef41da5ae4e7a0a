"""Where creatures stand: squares, paths, areas, light, cover and threat."""
