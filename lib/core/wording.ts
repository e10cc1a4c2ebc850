/** A whole number with its thousands separated. */
export function grouped(count: number): string {
  return count < 1000 ? String(count) : count.toLocaleString('en-US');
}

export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A whole percentage that never rounds a failure away to 100%, or a pass away to 0%. */
export function percent(share: number): string {
  const whole = Math.round(share * 100);
  if (whole === 100 && share < 1) return '>99%';
  return whole === 0 && share > 0 ? '<1%' : `${whole}%`;
}

/** A threshold as it was configured. */
export function exactPercent(share: number): string {
  return `${Number((share * 100).toFixed(4))}%`;
}
