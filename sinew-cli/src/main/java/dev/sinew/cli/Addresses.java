package dev.sinew.cli;

import java.net.InetSocketAddress;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Parsers for network options, so that a mistake in one is wrong usage. */
final class Addresses {
    private static final int LAST_PORT = 65_535;

    private Addresses() {}

    /** 0 asks the system for a free one. */
    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > LAST_PORT) {
                throw new TypeConversionException("\"" + text + "\" is no port: give a number up to " + LAST_PORT);
            }
            return Integer.parseInt(text);
        }
    }

    static final class HostAndPort implements ITypeConverter<InetSocketAddress> {
        @Override
        public InetSocketAddress convert(String text) {
            int colon = text.lastIndexOf(':');
            int port = colon <= 0 ? 0 : new Port().convert(text.substring(colon + 1));
            if (port == 0) {
                throw new TypeConversionException("\"" + text + "\" is no HOST:PORT such as 127.0.0.1:39539");
            }
            return new InetSocketAddress(text.substring(0, colon), port);
        }
    }
}
