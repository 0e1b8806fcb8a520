"""What any 18xx title needs: hexes, tiles, track, routes, a market, shares and the steps of a turn."""
