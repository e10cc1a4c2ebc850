const matches = (pattern, value) =>
  new RegExp(
    `^${pattern
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replaceAll('*', '.*')
      .replaceAll('?', '.')}$`,
  ).test(value);

const OPERATORS = {
  StringEquals: (wanted, value) => wanted === value,
  Bool: (wanted, value) => String(wanted) === String(value),
  StringLike: matches,
  ArnLike: matches,
};

function applies(statement, { action, resource, context = {}, service }) {
  const unknown = Object.keys(statement).find((key) => key.startsWith('Not'));
  if (unknown) throw new Error(`${unknown} is not simulated`);
  const any = (patterns, value) => [patterns].flat().some((pattern) => matches(pattern, value));
  const principals =
    statement.Principal === undefined || statement.Principal.AWS === '*' ? '*' : (statement.Principal.Service ?? []);
  return (
    any(statement.Action, action) &&
    any(statement.Resource, resource) &&
    any(principals, service ?? '') &&
    Object.entries(statement.Condition ?? {}).every(([operator, tests]) =>
      Object.entries(tests).every(
        ([key, wanted]) => key in context && [wanted].flat().some((each) => OPERATORS[operator](each, context[key])),
      ),
    )
  );
}

/** IAM's rule: some statement allows the call, and none denies it. */
export function isAllowed(statements, call) {
  const effects = statements.filter((statement) => applies(statement, call)).map((statement) => statement.Effect);
  return effects.includes('Allow') && !effects.includes('Deny');
}
