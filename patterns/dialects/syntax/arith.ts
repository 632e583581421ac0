import { type Directive, integerType, type Type } from "rulewright/runtime";

export { TypedValue } from "./common.js";

/** `i32`, or `vector<4xi1>, vector<4xi32>` where the condition is no scalar. */
export const SelectTypes: Directive = {
  selfContained: true,
  read(reader) {
    const first = reader.type();
    const [condition, type] = reader.accept(",") ? [first, reader.type()] : [integerType(1), first];
    return [condition, type, type, type];
  },
  print(printer, condition: Type, onTrue: Type, onFalse: Type, result: Type) {
    if (onTrue !== result || onFalse !== result) printer.refuse();
    printer.types(condition === integerType(1) ? [result] : [condition, result]);
  },
};
