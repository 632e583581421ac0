import { ANY_CONSTANT, opNameId } from "../ir/dialects.js";
import type { Op } from "../ir/op.js";
import type { Pattern } from "./pattern.js";

/** Below an op with more operands than this, looking costs more than it saves. */
const MAX_OPERANDS = 8;
/** The columns of a row of the table. The first is empty, for the names that no pattern has; the others follow these. */
const UNNAMED = 0;
const HAS_PATTERNS = 1;
const HAS_CHILDREN = 2;
const CONSTANT = 3;
/** The node for an op that no pattern names as its root. As a child, it stands for none. */
const ANY_ROOT = 0;

/** To reach more ops above a changed one would cost more than to look at all ops afresh. */
const MAX_FORGOTTEN = 64;

let lastStamp = 0;

/** A chain of op names. Patterns are held as their ranks, in rising order. */
interface Node {
  /** Those that need just this chain. */
  readonly here: number[];
  /** Those that need this chain or a longer one. */
  readonly all: number[];
  /** The nodes of the longer chains, by the column of their last name. */
  readonly children: Map<number, number>;
}

/** Narrows the patterns that may match at an op, by the names of the op and of those below it. */
export class RuleIndex {
  /** In the order in which they are tried. */
  readonly patterns: readonly Pattern[];
  /** The first `count` hold the ranks that `find` found. */
  readonly found: Int32Array;
  private count: number = 0;
  private readonly nodes: Node[] = [];
  /** By the id of an op's name: its node as a root, and its column below one. */
  private readonly roots: Int32Array;
  private readonly columns: Int32Array;
  /**
   * A row for each node, which holds where the rows of its children start. A search that finds nothing reads only
   * this, which fits a processor's cache.
   */
  private readonly table: Int32Array;
  private readonly width: number;
  /** The length of the longest chain below a root. */
  private readonly depth: number;
  /** Marks the ops at which nothing was found, so that a later sweep need not look again. */
  private stamp: number = ++lastStamp;

  constructor(patterns: readonly Pattern[]) {
    this.patterns = patterns.toSorted((a, b) => b.benefit - a.benefit);
    this.depth = patterns.reduce((most, { below }) => Math.max(most, below.length), 0);
    this.found = new Int32Array(patterns.length);
    const rootNames = [...new Set(patterns.flatMap(({ roots }) => roots))];
    const belowNames = [...new Set([ANY_CONSTANT, ...patterns.flatMap(({ below }) => below.flat())])];
    const ids = [...rootNames, ...belowNames].reduce((most, name) => Math.max(most, opNameId(name) + 1), 0);
    [this.roots, this.columns] = [new Int32Array(ids), new Int32Array(ids)];
    belowNames.forEach((name, i) => (this.columns[opNameId(name)] = CONSTANT + i));
    const everyRoot = [this.newNode(), ...rootNames.map((name) => (this.roots[opNameId(name)] = this.newNode()))];
    this.patterns.forEach(({ roots, below }, rank) => {
      const starts = roots.length > 0 ? new Set(roots.map((name) => this.roots[opNameId(name)])) : everyRoot;
      for (const node of starts) this.insert(node, rank, below);
    });

    const width = (this.width = CONSTANT + belowNames.length);
    const table = (this.table = new Int32Array(this.nodes.length * width));
    this.nodes.forEach(({ here, children }, node) => {
      table[node * width + HAS_PATTERNS] = here.length;
      table[node * width + HAS_CHILDREN] = children.size;
      for (const [column, child] of children) table[node * width + column] = child * width;
    });
  }

  private newNode(): number {
    return this.nodes.push({ here: [], all: [], children: new Map() }) - 1;
  }

  private insert(node: number, rank: number, below: Pattern["below"]): void {
    const { here, all, children } = this.nodes[node];
    all.push(rank);
    if (below.length === 0) here.push(rank);
    for (const name of below.at(0) ?? []) {
      const column = this.columns[opNameId(name)];
      if (!children.has(column)) children.set(column, this.newNode());
      this.insert(children.get(column)!, rank, below.slice(1));
    }
  }

  private rootOf({ definition: { id } }: Op): number {
    return id < this.roots.length ? this.roots[id] : ANY_ROOT;
  }

  /** Whether a pattern may match at this op, as far as is known without a search. */
  concerns(op: Op): boolean {
    if (op.missStamp === this.stamp) return false;
    return this.rootOf(op) !== ANY_ROOT || this.nodes[ANY_ROOT].all.length > 0;
  }

  /** Fills `found`, in rising order, and says with how many. */
  find(op: Op): number {
    if (op.missStamp === this.stamp) return 0;
    this.count = 0;
    this.gather(this.rootOf(op) * this.width, op);
    if (this.count === 0) op.missStamp = this.stamp;
    return this.count;
  }

  /** Call it when an op's operands change: patterns may now match there, and at the ops above it. */
  forget(op: Op): void {
    if (this.forgetFrom(op, this.depth, MAX_FORGOTTEN) < 0) this.stamp = ++lastStamp;
  }

  /** Gives what is left of the `allowance` of ops, which is negative if it has not reached them all. */
  private forgetFrom(op: Op, levels: number, allowance: number): number {
    op.missStamp = 0;
    for (let i = 0; levels > 1 && i < op.resultCount; i++) {
      for (let use = op.result(i).firstUse; use; use = use.next) {
        if (--allowance < 0) return allowance;
        allowance = this.forgetFrom(use.owner, levels - 1, allowance);
      }
    }
    return allowance;
  }

  private gather(row: number, op: Op): void {
    const { table, columns } = this;
    const { operandCount } = op;
    if (table[row + HAS_PATTERNS] > 0) this.addAll(this.nodeAt(row).here);
    if (table[row + HAS_CHILDREN] === 0) return;
    if (operandCount > MAX_OPERANDS) return this.addAll(this.nodeAt(row).all);
    for (let i = 0; i < operandCount; i++) {
      const definer = op.operand(i).op;
      if (definer === undefined) continue;
      const { definition } = definer;
      const named = table[row + (definition.id < columns.length ? columns[definition.id] : UNNAMED)];
      if (named !== ANY_ROOT) this.gather(named, definer);
      const constant = table[row + CONSTANT];
      if (constant !== ANY_ROOT && definition.is.constant) this.gather(constant, definer);
    }
  }

  private nodeAt(row: number): Node {
    return this.nodes[row / this.width];
  }

  private addAll(ranks: readonly number[]): void {
    const { found } = this;
    for (let i = 0; i < ranks.length; i++) {
      const rank = ranks[i];
      let place = this.count;
      while (place > 0 && found[place - 1] > rank) place--;
      if (place > 0 && found[place - 1] === rank) continue;
      for (let at = this.count++; at > place; at--) found[at] = found[at - 1];
      found[place] = rank;
    }
  }
}
