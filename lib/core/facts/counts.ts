/** Counts of an answer's figures, or of a run's. */
export interface FigureCounts {
  readonly checked: number;
  readonly grounded: number;
  /** Figures whose source says whose they are, and entities that a case expects. */
  readonly of_entity: number;
  readonly of_right_entity: number;
}

export function addCounts(a: FigureCounts | undefined, b: FigureCounts | undefined): FigureCounts | undefined {
  if (!a || !b) return a ?? b;
  return {
    checked: a.checked + b.checked,
    grounded: a.grounded + b.grounded,
    of_entity: a.of_entity + b.of_entity,
    of_right_entity: a.of_right_entity + b.of_right_entity,
  };
}
