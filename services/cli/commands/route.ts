import type { Command } from 'commander';
import { readGridMap } from '../../scenario/obstacles/grid-map.ts';
import { lengthOfRoute, readRouteQueries, routerFor } from '../../scenario/obstacles/map-routes.ts';
import { printResult } from '../output.ts';

async function route(mapFile: string, options: { scen: string; json?: boolean }): Promise<void> {
  const map = await readGridMap(mapFile);
  const queries = await readRouteQueries(options.scen, map);
  const findRoute = routerFor(map);
  const times: number[] = [];
  const routes = queries.map((query) => {
    const start = performance.now();
    const found = findRoute(query);
    times.push(performance.now() - start);
    return found;
  });
  const ratios = routes.flatMap((found, row) =>
    found && queries[row].optimum > 0 ? lengthOfRoute(found) / queries[row].optimum : [],
  );
  const summary = {
    solved: routes.filter((found) => found !== null).length,
    meanRatio: ratios.length > 0 ? ratios.reduce((a, b) => a + b) / ratios.length : null,
    worstRatio: ratios.length > 0 ? ratios.reduce((a, b) => Math.max(a, b)) : null,
    medianMs: times.sort((a, b) => a - b)[times.length >> 1] ?? null,
  };
  printResult(options.json, { routes, ...summary }, () =>
    [
      `${summary.solved} of ${routes.length} routes found, in a median of ${summary.medianMs?.toFixed(2) ?? 0} ms`,
      `length against the published one: mean ${summary.meanRatio?.toFixed(3) ?? 'none'}, worst ${summary.worstRatio?.toFixed(3) ?? 'none'}`,
    ].join('\n'),
  );
}

export function addRouteCommand(program: Command): void {
  program
    .command('route')
    .description("run the creatures' planner on a Moving AI map")
    .argument('<map>', 'a .map file')
    .requiredOption('--scen <file>', 'a .scen file of starts and goals')
    .option('--json', 'print one JSON value, with every route')
    .action(route);
}
