package session

import (
	"fmt"
	"math"
	"strconv"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/wire"
)

// A wireType is one encoding that `bits` can show.
type wireType struct {
	name, operands, about string
	parse                 func(name string, operands []string) (wireField, error)
}

// A wireField is a value that is ready to be written.
type wireField struct {
	value string
	write func(*core.FArchive)
	read  func(*core.FBitReader) string // returns what the other end would get
}

var wireTypes = []wireType{
	{"bool", "VALUE", "one bit", scalar(parseBool, (*core.FArchive).SerializeBool)},
	{"byte", "N", "8 bits", scalar(integer[uint8](0, math.MaxUint8), (*core.FArchive).SerializeByte)},
	{"int", "N", "32 bits, whatever the value",
		scalar(integer[int32](math.MinInt32, math.MaxInt32), (*core.FArchive).SerializeInt32)},
	{"bounded", "N LIMIT", "SerializeInt: both ends know that N is below LIMIT", parseBounded},
	{"packed", "N", "SerializeIntPacked: 8 bits for every 7 that N needs",
		scalar(parseUint32, (*core.FArchive).SerializeIntPacked)},
	{"float", "X", "32 bits", scalar(parseFloat[float32], (*core.FArchive).SerializeFloat)},
	{"double", "X", "64 bits", scalar(parseFloat[float64], (*core.FArchive).SerializeDouble)},
	{"string", "TEXT", "a length, the characters and a zero",
		scalar(parseText[string], (*core.FArchive).SerializeString)},
	{"FName", "TEXT", "text, and its numeric suffix apart",
		scalar(parseText[core.FName], (*core.FArchive).SerializeName)},
	{"hardcoded", "NAME", "a compiled-in name, such as Actor, by index",
		scalar(parseText[core.FName], (*core.FArchive).SerializeHardcodedName)},
	{"FVector", "X Y Z", "three floats", vector((*core.FVector).NetSerialize)},
	{"FVector_NetQuantize", "X Y Z", "whole numbers", vector((*core.FVector_NetQuantize).NetSerialize)},
	{"FVector_NetQuantize10", "X Y Z", "one decimal place", vector((*core.FVector_NetQuantize10).NetSerialize)},
	{"FVector_NetQuantize100", "X Y Z", "two decimal places", vector((*core.FVector_NetQuantize100).NetSerialize)},
	{"FVector_NetQuantizeNormal", "X Y Z", "a direction, in 16 bits an axis",
		vector((*core.FVector_NetQuantizeNormal).NetSerialize)},
	{"FRotator", "PITCH YAW ROLL", "16 bits for each angle that is not zero",
		rotator((*core.FRotator).SerializeCompressedShort)},
	{"byterotator", "PITCH YAW ROLL", "8 bits for each angle that is not zero",
		rotator((*core.FRotator).SerializeCompressed)},
	{"stop", "", "the stop bit that ends a packet", parseStop},
}

func wireTypeNames() (names []string) {
	for _, w := range wireTypes {
		names = append(names, w.name)
	}
	return names
}

// fieldOf writes and reads a value with the one function that the engine uses for both.
func fieldOf[T any](value T, serialize func(*T, *core.FArchive)) wireField {
	return wireField{
		value: fmt.Sprint(value),
		write: func(ar *core.FArchive) { serialize(&value, ar) },
		read: func(r *core.FBitReader) string {
			var got T
			serialize(&got, &r.FArchive)
			return fmt.Sprint(got)
		},
	}
}

type fieldParser = func(name string, operands []string) (wireField, error)

func scalar[T any](parse func(string) (T, error), serialize func(*core.FArchive, string, *T)) fieldParser {
	return func(name string, operands []string) (wireField, error) {
		value, err := parse(operands[0])
		return fieldOf(value, func(v *T, ar *core.FArchive) { serialize(ar, name, v) }), err
	}
}

func triple[T any](build func(a, b, c float32) T, serialize func(*T, *core.FArchive)) fieldParser {
	return func(_ string, operands []string) (f wireField, err error) {
		var axes [3]float32
		for i := range axes {
			if axes[i], err = parseFloat[float32](operands[i]); err != nil {
				return f, err
			}
		}
		return fieldOf(build(axes[0], axes[1], axes[2]), serialize), nil
	}
}

func vector[T ~struct{ X, Y, Z float32 }](serialize func(*T, *core.FArchive)) fieldParser {
	return triple(func(x, y, z float32) T { return T{x, y, z} }, serialize)
}

func rotator(serialize func(*core.FRotator, *core.FArchive)) fieldParser {
	return triple(func(pitch, yaw, roll float32) core.FRotator {
		return core.FRotator{Pitch: pitch, Yaw: yaw, Roll: roll}
	}, serialize)
}

func parseBounded(name string, operands []string) (wireField, error) {
	limit, err := integer[uint32](1, math.MaxUint32)(operands[1])
	if err != nil {
		return wireField{}, err
	}
	serialize := func(ar *core.FArchive, name string, v *uint32) { ar.SerializeInt(name, v, limit) }
	return scalar(integer[uint32](0, int64(limit)-1), serialize)(name, operands)
}

func parseStop(string, []string) (wireField, error) {
	return wireField{write: wire.WriteStopBit, read: func(r *core.FBitReader) string {
		r.SerializeBool("stop bit", new(bool))
		return ""
	}}, nil
}

var parseUint32 = integer[uint32](0, math.MaxUint32)

func integer[T core.Integer](least, most int64) func(string) (T, error) {
	return func(word string) (T, error) {
		n, err := strconv.ParseInt(word, 0, 64)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("%q is not a whole number from %d to %d", word, least, most)
		}
		return T(n), nil
	}
}

func parseBool(word string) (bool, error) {
	i, err := choice("a bool", word, "false", "true")
	return i == 1, err
}

func parseFloat[T float32 | float64](word string) (T, error) {
	f, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number", word)
	}
	return T(f), nil
}

func parseText[T ~string](word string) (T, error) { return T(unquote(word)), nil }
