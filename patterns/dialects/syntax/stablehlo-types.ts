/** StableHLO writes the types of an op briefly where some follow from others, and as `(a, b) -> c` where not. */
import {
  type Attr,
  ComplexType,
  type Directive,
  FunctionType,
  type OpReader,
  TupleType,
  type Type,
  type Value,
  withElement,
} from "rulewright/runtime";
import { readProperties, repeat, sameItems, TypedValue, typeOfValue } from "./common.js";

/** The types of `count` operands, then that of the one result. */
function spread(reader: OpReader, { inputs, results }: FunctionType, count: number): Type[] {
  if (inputs.length !== count || results.length !== 1) {
    reader.fail(`the type before this must have ${count} in its brackets, and one result`);
  }
  return [...inputs, results[0]];
}

/** Writes the result's type alone where each operand has the type that `implied` makes of it. */
function resultType(count: number, implied: (result: Type) => Type): Directive {
  return {
    selfContained: true,
    read(reader) {
      const type = reader.type();
      if (type instanceof FunctionType) return spread(reader, type, count);
      const types = repeat(implied(type), count + 1);
      types[count] = type;
      return types;
    },
    print(printer, ...types: Type[]) {
      const result = types.pop()!;
      const operand = implied(result);
      if (types.every((type) => type === operand)) printer.type(result);
      else printer.functionType(types, [result]);
    },
  };
}

export const UnaryType: Directive = resultType(1, (type) => type);
export const BinaryType: Directive = resultType(2, (type) => type);
export const TernaryType: Directive = resultType(3, (type) => type);
export const PartsType: Directive = resultType(2, (type) =>
  type.element instanceof ComplexType ? withElement(type, type.element.part) : type,
);

export const VariadicType: Directive = {
  selfContained: true,
  read(reader, { length }: Value[]) {
    const type = reader.type();
    const types = type instanceof FunctionType ? spread(reader, type, length) : repeat(type, length + 1);
    return [types.slice(0, length), types[length]];
  },
  print(printer, _: Value[], types: Type[], result: Type) {
    if (types.every((type) => type === result)) printer.type(result);
    else printer.functionType(types, [result]);
  },
};

/** The predicate's type, then that of the choices and the result. */
export const SelectType: Directive = {
  selfContained: true,
  read(reader) {
    const first = reader.type();
    if (first instanceof FunctionType) return spread(reader, first, 3);
    reader.expect(",");
    return [first, ...repeat(reader.type(), 3)];
  },
  print(printer, pred: Type, onTrue: Type, onFalse: Type, result: Type) {
    if (onTrue === result && onFalse === result) printer.types([pred, result]);
    else printer.functionType([pred, onTrue, onFalse], [result]);
  },
};

/** `tuple<a, b>`, whose members are the operands' types. */
export const Members: Directive = {
  selfContained: true,
  read(reader) {
    const type = reader.type();
    return type instanceof TupleType ? [type.members, type] : reader.fail("the type before this must be a tuple");
  },
  print(printer, types: Type[], result: Type) {
    if (!(result instanceof TupleType && sameItems(result.members, types))) printer.refuse();
    printer.type(result);
  },
};

/** ` %a, %b : a, b`, or `()`. The results have the operands' types. */
export const Pairwise: Directive = {
  selfContained: true,
  read(reader) {
    if (reader.accept("(")) {
      reader.expect(")");
      return [[], [], []];
    }
    const operands = reader.operands();
    reader.expect(":");
    const types = reader.types();
    return [operands, types, types];
  },
  print(printer, operands: Value[], types: Type[], results: Type[]) {
    if (!sameItems(types, results)) printer.refuse();
    if (operands.length === 0) printer.text("()");
    else printer.text(" ").operands(operands).text(" : ").types(types);
  },
};

/** ` dense<1> : tensor<i8>`, or `() <{value = …}> : () -> type` where the result's type is not the value's. */
export const ConstantValue: Directive = {
  selfContained: true,
  read(reader) {
    if (!reader.accept("(")) {
      reader.attrDict();
      return TypedValue.read(reader);
    }
    reader.expect(")");
    readProperties(reader);
    reader.attrDict();
    for (const token of [":", "(", ")", "->"]) reader.expect(token);
    return [undefined, reader.resultTypes()];
  },
  print(printer, value: Attr | undefined, type: Type) {
    if (!value) return printer.refuse();
    if (typeOfValue(value) === type) printer.attrDict().text(" ").attr(value);
    else printer.text("() <{value = ").attr(value).text("}>").attrDict().text(" : ").functionType([], [type]);
  },
};
