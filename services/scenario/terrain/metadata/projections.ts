import proj4 from 'proj4';

/** Files spell out what proj4 knows by a symbol. */
function symbolOf(name: string): string {
  if (/ftus|us.?survey.?f|foot.us|us.?f(oo|ee)?t/.test(name)) return 'us-ft';
  if (/(?<![a-z])(ft|foot|feet)\b/.test(name)) return 'ft';
  const [metres, prefix = ''] = /\b(kilo|deci|centi|milli)?met(?:re|er)s?\b/.exec(name) ?? [];
  if (metres) return `${prefix.slice(0, 1)}m`;
  return name.replace(/^(in)ch(es)?$|^(fath)oms?$|^(y)ar(d)s?$/, '$1$3$4$5');
}

/** The metres in a unit such as "dm", "US survey foot" or "NAVD88 height (ft)". Undefined if it is not known. */
export function metresIn(name = ''): number | undefined {
  const symbol = symbolOf(name.trim().toLowerCase());
  if (symbol === 'm') return 1;
  return /^[a-z-]+$/.test(symbol) ? loadProjection(`+proj=merc +units=${symbol}`)?.to_meter : undefined;
}

/** proj4's types leave out the parameters that it copies onto a projection. */
export type Projection = InstanceType<typeof proj4.Proj> &
  Record<'a' | 'b', number> &
  Partial<Record<'to_meter' | 'lat1' | 'lat_ts', number>>;

/** From well-known text or a PROJ string. Undefined if proj4 cannot use it. */
export function loadProjection(definition: string): Projection | undefined {
  // proj4 has these under other names. It tells the poles apart by the sign of the standard parallel.
  const renamed = definition
    .replace('"Mercator_2SP"', '"Mercator"')
    .replace('"Stereographic_North_Pole"', '"Stereographic_South_Pole"')
    .replace(/(?<=PROJECTION\[)"(Cylindrical_Equal_Area|Behrmann)"/, '"cea"');
  try {
    const projection = new proj4.Proj(renamed) as Projection;
    // It would ignore the standard parallel of these two.
    if (projection.names.some((name) => name === 'merc' || name === 'cea')) {
      projection.lat_ts ||= projection.lat1 ?? 0;
      projection.init();
    }
    return projection;
  } catch {
    return undefined;
  }
}
