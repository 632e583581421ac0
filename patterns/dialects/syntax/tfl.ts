import { type Directive, FunctionType, type Type, type Value } from "rulewright/runtime";
import { readProperties, repeat } from "./common.js";
import { wrapper } from "./tensorflow.js";

export const Controlled: Directive = wrapper("controls", "tfl.yield");

/** ` %a, %b {…} : type` where all types are one, and otherwise what follows the name in generic form. */
export const Binary: Directive = {
  selfContained: true,
  read(reader) {
    const isGeneric = reader.accept("(");
    const operands = reader.operands();
    if (isGeneric) {
      reader.expect(")");
      readProperties(reader);
    }
    reader.attrDict();
    reader.expect(":");
    const type = reader.type();
    if (type instanceof FunctionType) return [operands, type.inputs, type.results];
    return [operands, repeat(type, operands.length), type];
  },
  print(printer, operands: Value[], types: Type[], result: Type) {
    if (types.every((type) => type === result)) {
      printer.text(" ").operands(operands).attrDict().text(" : ").type(result);
      return;
    }
    const { properties } = printer.op;
    const names = properties.entries.map(([name]) => name);
    printer.text("(").operands(operands).text(")");
    if (names.length > 0) printer.text(" <").attr(properties).text(">");
    printer.attrDict(undefined, names).text(" : ").functionType(types, [result]);
  },
};
