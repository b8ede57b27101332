package dev.sinew.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Parsers for numeric options, so that a value out of range is wrong usage. */
final class Numbers {
    private Numbers() {}

    static final class Finite implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return parse(text);
        }
    }

    static final class Positive implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (parse(text) <= 0) {
                throw new TypeConversionException(text + " must be above 0");
            }
            return parse(text);
        }
    }

    static final class NotNegative implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (parse(text) < 0) {
                throw new TypeConversionException(text + " must be 0 or more");
            }
            return parse(text);
        }
    }

    private static double parse(String text) {
        if (!text.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?") || !Float.isFinite(Float.parseFloat(text))) {
            throw new TypeConversionException("\"" + text + "\" is not a number such as 30 or 2.5");
        }
        return Double.parseDouble(text);
    }
}
