export interface Unit {
  readonly name: string;
  readonly dimension: string;
  /** In the dimension's first unit, a value is `value * factor + offset`. */
  readonly factor: number;
  readonly offset: number;
}

// Each entry is a factor, then spellings. A spelling of over three letters may be in any case, and take an s.
const DIMENSIONS: Record<string, readonly string[]> = {
  percent: [
    '1 %|％|percent|per cent|pct|percentage point|percent point|pp|ppt|p.p.|个百分点',
    '0.01 bp|bps|basis point|个基点',
  ],
  length: [
    '1 metre|meter|m',
    '0.001 mm|millimetre|millimeter',
    '0.01 cm|centimetre|centimeter',
    '1000 km|kilometre|kilometer|公里',
    '0.0254 inch|inches|″',
    '0.3048 ft|foot|feet',
    '1609.344 mile|mi',
  ],
  mass: [
    '1 g|gram',
    '0.001 mg|milligram',
    '1000 kg|kilogram|kilo|公斤',
    '28.3495 oz|ounce',
    '453.592 lb|lbs',
    '1000000 tonne|ton|tons|吨',
  ],
  volume: ['1 litre|liter|L', '0.001 ml|mL', '3.78541 gallon'],
  time: [
    '1 second|sec|secs',
    '0.001 ms|millisecond',
    '60 minute|min|mins',
    '3600 hour|hr|hrs|h',
    '86400 day|days|business day|天',
    '604800 week',
    '2629800 month',
    '31557600 year|yr|yrs',
  ],
  speed: [
    '1 m/s|meters per second|metres per second',
    '0.277778 km/h|kph|kmh|kilometers per hour|kilometres per hour',
    '0.44704 mph|miles per hour',
    '0.514444 knot',
  ],
  temperature: [
    '1 °C|℃|° C|degrees Celsius|degrees C|Celsius',
    '0.555556 °F|℉|° F|degrees Fahrenheit|degrees F|Fahrenheit',
  ],
  data: ['1 MB|megabyte|MiB', '0.001 KB|kB|kilobyte', '1000 GB|gigabyte|GiB', '1000000 TB|terabyte|TiB'],
  frequency: ['1 Hz', '1000 kHz', '1000000 MHz', '1000000000 GHz'],
  pressure: ['1 hPa|mbar|millibar|mb|hectopascal', '10 kPa', '68.9476 psi'],
  power: ['1 W|watt', '1000 kW', '1000000 MW', '1000000000 GW'],
  energy: ['1 Wh', '1000 kWh', '1000000 MWh', '1000000000 GWh'],
  charge: ['1 mAh'],
  resolution: ['1 MP|megapixel'],
  pixels: ['1 pixel|px'],
  rating: ['1 star|★'],
};

const BY_SPELLING = new Map<string, Unit>();
for (const [dimension, entries] of Object.entries(DIMENSIONS)) {
  for (const entry of entries) {
    const spellings = entry.slice(entry.indexOf(' ') + 1).split('|');
    const name = spellings[0] ?? '';
    const unit = { name, dimension, factor: Number.parseFloat(entry), offset: name === '°F' ? -17.777778 : 0 };
    for (const spelling of spellings) BY_SPELLING.set(spelling.length > 3 ? spelling.toLowerCase() : spelling, unit);
  }
}

export function unitOf(written: string): Unit | undefined {
  const word = written.toLowerCase();
  return (
    BY_SPELLING.get(written) ??
    (word.length > 3 ? (BY_SPELLING.get(word) ?? BY_SPELLING.get(word.replace(/(?<=.{4})s$/, ''))) : undefined)
  );
}

const BY_KEY_ENDING = new Map(
  [...BY_SPELLING].map(([spelling, unit]) => [spelling.toLowerCase().replace(/[°/]/, ''), unit]),
);

/** The unit that ends a key such as `temp_c` or `energy_mwh`, where letter case and signs are lost. */
export function unitOfKey(ending: string): Unit | undefined {
  return unitOf(ending === 'mb' ? 'MB' : ending) ?? BY_KEY_ENDING.get(ending);
}

export const PERCENT = unitOf('%') as Unit;

const NEXT_WORDS =
  /[ \u00a0\u202f-]?(\\?[%％℃℉″★]|个百分点|个基点|公里|公斤|[吨天]|° ?[CF]\b|[A-Za-z][A-Za-z/]*(?:\.p\.)?)(?: ([A-Za-z]+))?(?: ([a-z]+))?/y;

/** The unit that starts at this position, and where it ends. */
export function unitAt(text: string, position: number): { unit: Unit; end: number } | undefined {
  NEXT_WORDS.lastIndex = position;
  const [whole, first = '', ...more] = NEXT_WORDS.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const words = [first, ...more.filter((word) => word !== undefined)];
  for (let count = words.length; count > 0; count--) {
    const written = words.slice(0, count).join(' ');
    const unit = unitOf(written.replace('\\', ''));
    if (unit) return { unit, end: position + whole.indexOf(first) + written.length };
  }
  return undefined;
}

export function convert(value: number, from: Unit, to: Unit): number {
  return from === to ? value : (value * from.factor + from.offset - to.offset) / to.factor;
}
