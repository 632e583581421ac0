import { emptyList } from "../ir/arrays.js";
import type { Op } from "../ir/op.js";
import type { Type } from "../ir/types.js";
import type { Value } from "../ir/value.js";
import { NEWLINE } from "./characters.js";
import { MAX_OUTLINE_BYTES, Outline } from "./outline.js";

/** The text of all ops of one outline. */
export interface Stencil {
  readonly outline: Outline;
  /** The dialect whose ops needed no prefix where it was cut. */
  readonly defaultDialect: string | undefined;
  /** An operand goes between each two. */
  readonly pieces: readonly Uint8Array[];
}

/** Where a value's name stands in the output. */
export interface Mention {
  readonly value: Value;
  readonly start: number;
  readonly end: number;
}

/** For each op name and result type, only the newest few are kept. */
const MAX_ALIKE = 8;

export class Stencils {
  private readonly byName: (Map<Type | undefined, Stencil[]> | undefined)[] = [];

  find(op: Op, defaultDialect: string | undefined): Stencil | undefined {
    const alike = this.alike(op);
    for (let i = 0; i < alike.length; i++) {
      if (alike[i].defaultDialect === defaultDialect && alike[i].outline.describes(op)) return alike[i];
    }
    return undefined;
  }

  /** `text` stands at `offset` in the output. */
  add(
    op: Op,
    defaultDialect: string | undefined,
    text: Uint8Array,
    offset: number,
    mentions: readonly Mention[],
  ): void {
    // The indent of a second line depends on the place.
    if (text.length > MAX_OUTLINE_BYTES || text.includes(NEWLINE)) return;
    const outline = Outline.of(
      op,
      mentions.map(({ value }) => value),
    );
    if (!outline) return;
    const starts = [offset, ...mentions.map(({ end }) => end)];
    const pieces = starts.map((start, i) => text.slice(start - offset, (mentions.at(i)?.start ?? Infinity) - offset));
    const alike = this.alike(op);
    if (alike.unshift({ outline, defaultDialect, pieces }) > MAX_ALIKE) alike.pop();
  }

  private alike(op: Op): Stencil[] {
    const byType = (this.byName[op.definition.id] ??= new Map<Type | undefined, Stencil[]>());
    const type = op.resultCount > 0 ? op.result().type : undefined;
    let alike = byType.get(type);
    if (!alike) byType.set(type, (alike = emptyList()));
    return alike;
  }
}
