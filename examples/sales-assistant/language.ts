import { type Metric, QUARTERS, type Quarter, TERRITORIES, type Territory } from './data';

// The rules that stand in for a language model.

export const LATEST_QUARTER: Quarter = '2026-Q4';

const METRIC_WORDS: readonly [RegExp, Metric][] = [
  [/adjusted/i, 'adjusted_sales_revenue'],
  [/pipeline/i, 'open_pipeline'],
  [/support spend|spend on support/i, 'support_spend'],
  [/revenue|sales/i, 'sales_revenue'],
];

export function metricIn(text: string): Metric | undefined {
  return METRIC_WORDS.find(([words]) => words.test(text))?.[1];
}

export function quartersIn(text: string): Quarter[] {
  return [...text.matchAll(/\bQ([1-4])\b/gi)].flatMap((match) => QUARTERS[Number(match[1]) - 1] ?? []);
}

export function territoryIn(text: string): Territory | undefined {
  return TERRITORIES.find((territory) => new RegExp(`\\b${territory}\\b`, 'i').test(text));
}

export function metricName(metric: Metric): string {
  return metric.replaceAll('_', ' ');
}

export function quarterName(quarter: Quarter): string {
  return quarter.split('-').reverse().join(' ');
}

export function dollars(amount: number): string {
  return amount.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}
