import type { Fact, Label, Role } from '../evidence/fact';
import { pattern } from '../text/pattern';
import { comparePeriods, type Period } from '../text/periods';
import { EMPTY_WORDS, INTERVALS, METRIC_WORDS, wordsOf } from '../text/words';
import { type Description, isNamed, isOptional } from './description';
import { mentionsRow } from './ledger/items';
import { dimensionOf, isSameKind } from './match';

export type Dimension = Role | 'period';

/** A fact that the claim describes better than the one whose value it gives. */
export interface Rival {
  readonly fact: Fact;
  readonly differsIn: Dimension;
  /** The ring of context that settled it. 0 is the figure's own clause. */
  readonly ring: number;
}

/** The ring in which the rival won, `lost` if the context favours the source, or `even`. */
type Contest = number | 'lost' | 'even';

const OTHER_TIME = pattern('i')`
  \b(?:previous(?:ly)?|prior|last|earlier|ago|next|following|before|preceding|later|then|peak|highest|lowest
  |best|worst|latest|recent|start|beginning|originally|annual)\b`;
const OTHER_ENTITY = pattern('i')`
  \b(?:other|another|next|competitor|peer|largest|smallest|top|highest|lowest|second|third|runner|parent
  |subsidiary|rest|average|overall|total|combined)\b`;

const NAME_BEFORE_VALUE = /(\w+)\W*?(?: (?:was|is|were|are|of|totall?ed|reached|came|stood|rose|fell|grew)\b|[:=])/g;
const QUALIFIER = /^(?:adjusted|nongaap|organic|recurring|deferred|forecast|budgeted|diluted)$/;
const RUN_TOGETHER = /^(?!\p{L}+(?:ion|ing|ie|ment|ble|ive)s?$)\S{11,}$/u;
const INITIAL = /^\p{Lu}\. /u;
const LONGEST_PROSE_NAME = 3;

/** Whether the figure's clause names the rival, or its sentence or heading names the rival's entity. */
export function isNamedNearby(rival: Rival | undefined): boolean {
  return rival !== undefined && rival.ring <= (rival.differsIn === 'entity' ? 2 : 0);
}

function wordsOfFact(fact: Fact): Set<string> {
  return new Set(fact.labels.flatMap((label) => label.allWords));
}

/** Finds the fact, if there is one, that a claim should have quoted in place of its source. */
export class RivalSearch {
  private readonly sourceWords: Set<string>;
  private readonly clauseWords: readonly string[];

  constructor(
    private readonly description: Description,
    private readonly source: Fact,
  ) {
    this.sourceWords = wordsOfFact(source);
    this.clauseWords = wordsOf(description.claim.clause);
  }

  best(facts: readonly Fact[], agrees: (fact: Fact) => boolean): Rival | undefined {
    const { description, source } = this;
    const isProse = source.origin === 'prose';
    const floor = description.fit(source) - 1;
    // A figure in degrees was not meant to be one that is not known to be a temperature.
    const dimension = description.claim.figure.unit && dimensionOf(source);
    let best: { rival: Rival; fit: number } | undefined;
    for (const fact of facts) {
      // Prose and tables name things so differently that neither can overrule the other.
      if (fact === source || (fact.origin === 'prose') !== isProse || fact.origin === 'name' || fact.origin === 'said')
        continue;
      if (isProse && (Boolean(fact.currency) !== Boolean(source.currency) || fact.unit !== source.unit)) continue;
      const fit = description.fit(fact);
      if (
        fit <= 0 ||
        fit < (best?.fit ?? floor) ||
        !isSameKind(description.claim, fact) ||
        (dimension && dimensionOf(fact) !== dimension)
      )
        continue;
      const rival = this.challenge(fact);
      if (rival && !this.isOnlyAnotherName(rival) && fit > (best?.fit ?? -Infinity) && !agrees(fact))
        best = { rival, fit };
    }
    return best?.rival;
  }

  /** Analysts have their own names for a statement's rows, and list the rows under a formula that names them all. */
  private isOnlyAnotherName({ differsIn, ring }: Rival): boolean {
    const { line } = this.source;
    if (!line?.isFlattened || differsIn === 'period') return false;
    return ring > 0 || RUN_TOGETHER.test(line.title) || mentionsRow(this.description.claim.clause, line.title);
  }

  /** A rival must win in each way that it differs, or it is only another fact. */
  private challenge(fact: Fact): Rival | undefined {
    const period = this.contestPeriod(fact.period);
    if (period === 'lost') return undefined;
    const [own, theirs] = [
      this.source.labels.filter((label) => !fact.labels.includes(label)),
      fact.labels.filter((label) => !this.source.labels.includes(label)),
    ];
    const sharesAName = fact.labels.some((label) => !theirs.includes(label) && this.description.isNamedAnywhere(label));
    const wins: Rival[] = [];
    for (const role of ['entity', 'metric'] as const) {
      const contenders = theirs.filter((label) => label.role === role);
      const holders = own.filter((label) => label.role === role || !theirs.some((other) => other.role === label.role));
      if (contenders.length === 0) continue;
      // The words around a figure in prose are a name only if they are few.
      if (fact.origin === 'prose' && [...holders, ...contenders].some(({ words }) => words.length > LONGEST_PROSE_NAME))
        return undefined;
      // A total has no name that its parts lack, so only a part in the same column can be meant in its place.
      const isInSeries = fact.series !== undefined && fact.series === this.source.series;
      const contest = holders.length > 0 || isInSeries ? this.contestLabels(role, holders, contenders, fact) : 'even';
      // Another period's record or column may differ in other ways too: a status, an id, a note that it is restated.
      const isIncidental =
        typeof period === 'number' && (fact.origin === 'table' ? sharesAName : role === 'entity' && isInSeries);
      if (fact.origin === 'prose' && contenders.some((label) => !this.description.isNamedAnywhere(label)))
        return undefined;
      if (contest === 'lost' || (contest === 'even' && !isIncidental)) return undefined;
      const isInterval = contenders.some((label) =>
        label.allWords.some((word) => word in INTERVALS && !this.sourceWords.has(word)),
      );
      if (contest !== 'even') wins.push({ fact, differsIn: isInterval ? 'period' : role, ring: contest });
    }
    if (theirs.length === 0 && own.some((label) => this.description.isNamedAnywhere(label))) return undefined;
    if (theirs.length === 0 && own.length > 0 && !(fact.origin === 'table' && sharesAName)) return undefined;
    if (period !== 'even') wins.push({ fact, differsIn: 'period', ring: period });
    return wins[0] && { ...wins[0], ring: Math.min(...wins.map(({ ring }) => ring)) };
  }

  private contestPeriod(theirs: Period | undefined): Contest {
    const { scopes, claim, fiscalStart } = this.description;
    const own = this.source.period;
    if (!own || !theirs)
      return own && this.description.weightOfPeriod(own) > 0
        ? 'lost'
        : this.description.weightOfPeriod(theirs) < 0
          ? 'lost'
          : 'even';
    if (own === theirs || claim.date || comparePeriods(own, theirs) === 'same') return 'even';
    for (const [ring, { periods, nearbyPeriods }] of scopes.entries()) {
      if (ring > 0 && (claim.isBaseline || claim.figure.rangeWith || OTHER_TIME.test(claim.clause))) return 'lost';
      const closeness = (period: Period, named: readonly Period[]): number =>
        Math.max(
          0,
          ...named.map((each) => ['apart', 'overlapping', 'same'].indexOf(comparePeriods(each, period, fiscalStart))),
        );
      // A fiscal year that ends in January or February is often named for the year before.
      const mayBeFiscal =
        own.day && (own.month ?? 12) <= 2 && periods.some(({ year, month }) => !month && year === (own.year ?? 0) - 1);
      const [forSource, forRival] = [
        mayBeFiscal ? 2 : closeness(own, periods.length > 0 && ring === 0 ? periods : nearbyPeriods),
        closeness(theirs, periods),
      ];
      const namesAPart = /quarter|month|week|day/i.test(claim.clause) && forSource > 0;
      if (forRival > forSource && !namesAPart) return ring;
      if (forSource > 0 || periods.length > 0) return forSource > forRival || forRival === 0 ? 'lost' : 'even';
    }
    return 'even';
  }

  private contestLabels(role: Role, own: readonly Label[], theirs: readonly Label[], rival: Fact): Contest {
    const { scopes } = this.description;
    const rivalWords = wordsOfFact(rival);
    const onlyOwn = [...new Set(own.flatMap((label) => label.allWords))].filter((word) => !rivalWords.has(word));
    const onlyTheirs = [...new Set(theirs.flatMap((label) => label.allWords))].filter(
      (word) => !this.sourceWords.has(word),
    );

    for (const [ring, { words, nearbyWords }] of scopes.entries()) {
      if (ring === 1 && !this.inherits(role, rivalWords)) return 'even';
      const forSource = onlyOwn.filter((word) => nearbyWords.has(word)).length;
      const named = theirs.filter((label) => isNamed(label, words));
      if (named.length === 0) {
        if (own.some((label) => isNamed(label, words))) return 'lost';
        if (forSource > 0 && (ring > 0 || onlyOwn.some((word) => !isOptional(word) && nearbyWords.has(word))))
          return 'lost';
        continue;
      }
      // "Sales revenue" is no mention of itself inside "adjusted sales revenue", unless it is there twice.
      const spelt = named
        .filter((label) => label.words.every((word) => words.has(word)))
        .flatMap((label) => label.words);
      const isMentioned = (label: Label): boolean => {
        if (INITIAL.test(label.text) && label.words.every((word) => word.length === 1 || nearbyWords.has(word)))
          return true;
        const core = label.words.filter((word) => nearbyWords.has(word) || !isOptional(word));
        if (core.some((word) => !nearbyWords.has(word))) return isNamed(label, nearbyWords) && forSource > 0;
        return (
          core.length > 0 &&
          !(core.every((word) => spelt.includes(word)) && core.some((word) => nearbyWords.get(word) === 1))
        );
      };
      if (own.some(isMentioned)) return 'lost';
      const forRival = onlyTheirs.filter((word) => words.has(word)).length;
      if (forRival > 0 && forRival >= forSource) return ring;
      // The source is a narrower thing than the one named, and nothing in the context narrows it.
      const narrowing = onlyOwn.filter((word) => !isOptional(word));
      const isNarrower =
        forSource === 0 &&
        narrowing.length > 0 &&
        !scopes.some((scope) => narrowing.some((word) => scope.nearbyWords.has(word)));
      // Words around a figure in prose are often no part of its name, but these always are.
      const isReliable = this.source.origin !== 'prose' || narrowing.every((word) => QUALIFIER.test(word));
      return isNarrower && isReliable && !this.hasOwnWords(rivalWords, named) ? ring : 'lost';
    }
    return 'even';
  }

  /** Whether the clause has words beside the labels', which may be its own way of narrowing them. */
  private hasOwnWords(rivalWords: ReadonlySet<string>, named: readonly Label[]): boolean {
    const first = this.clauseWords.indexOf(named[0]?.words[0] ?? '');
    const before = this.clauseWords[first - 1];
    return before !== undefined && this.isNovel(before, rivalWords);
  }

  private isNovel(word: string, rivalWords: ReadonlySet<string>): boolean {
    const isKnown =
      EMPTY_WORDS.has(word) ||
      isOptional(word) ||
      rivalWords.has(word) ||
      this.sourceWords.has(word) ||
      /\d/.test(word);
    return !isKnown && !this.description.scopes.slice(2).some(({ words }) => words.has(word));
  }

  /** A clause takes its entity or metric from further out only if it does not seem to name one of its own. */
  private inherits(role: Role, rivalWords: ReadonlySet<string>): boolean {
    const { clause, noun } = this.description.claim;
    if (role === 'metric') {
      const named = [...clause.matchAll(NAME_BEFORE_VALUE)].flatMap(([, word = '']) => wordsOf(word));
      const measures = [
        ...this.clauseWords.filter((word) => METRIC_WORDS.has(word)),
        ...named,
        ...(noun && !/ed$|ing$|ly$/.test(noun) ? [noun] : []),
      ];
      return !measures.some((word) => this.isNovel(word, rivalWords));
    }
    const names = clause.match(/(?<=\w\W+)[A-Z]\w+|\b[A-Z]\w+(?=['’]s)|\b[A-Z]{3,}/g) ?? [];
    const isOther = OTHER_ENTITY.test(
      clause.replace(/\w+/g, (word) => (rivalWords.has(word.toLowerCase()) ? '' : word)),
    );
    return !isOther && !names.flatMap(wordsOf).some((word) => this.isNovel(word, rivalWords));
  }
}
