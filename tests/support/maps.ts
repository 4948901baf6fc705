/** Whether a route in cells keeps out of every blocked cell, and off its edges and corners too. */
export function keepsClear({ width, height, blocked }, route) {
  const isBlocked = (x, z) =>
    x < 0 || z < 0 || x >= width || z >= height || blocked[Math.floor(z) * width + Math.floor(x)] === 1;
  return route.slice(1).every(([toX, toZ], leg) => {
    const [fromX, fromZ] = route[leg];
    const steps = Math.ceil(Math.hypot(toX - fromX, toZ - fromZ) * 10) || 1;
    for (let step = 0; step <= steps; step++) {
      const [x, z] = [fromX + ((toX - fromX) * step) / steps, fromZ + ((toZ - fromZ) * step) / steps];
      // The corners of a body half a cell wide.
      if ([-0.249, 0.249].some((east) => isBlocked(x + east, z - 0.249) || isBlocked(x + east, z + 0.249)))
        return false;
    }
    return true;
  });
}

/** The shortest eight-way length from a cell to every other, with no corner cut. */
export function gridDistances({ width, height, blocked }, [startX, startZ]) {
  const distances = new Array(width * height).fill(Infinity);
  const isOpen = (x, z) => x >= 0 && z >= 0 && x < width && z < height && blocked[z * width + x] === 0;
  distances[startZ * width + startX] = 0;
  for (const queue = [[startX, startZ]]; queue.length > 0; ) {
    const [x, z] = queue.shift();
    for (let way = 0; way < 9; way++) {
      const [east, south] = [(way % 3) - 1, Math.floor(way / 3) - 1];
      const length = distances[z * width + x] + Math.hypot(east, south);
      const isAllowed = isOpen(x + east, z + south) && isOpen(x + east, z) && isOpen(x, z + south);
      if (!isAllowed || length >= distances[(z + south) * width + x + east] - 1e-9) continue;
      distances[(z + south) * width + x + east] = length;
      queue.push([x + east, z + south]);
    }
  }
  return distances;
}
