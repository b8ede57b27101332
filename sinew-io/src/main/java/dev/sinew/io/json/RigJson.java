package dev.sinew.io.json;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** JSON as people write it, to and from plain maps and lists. */
public final class RigJson {
    private static final int LINE_WIDTH = 110;
    private static final int QUOTED = 30;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS, JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final String text;
    private final JsonParser parser;
    private int values;
    private int groups;

    private RigJson(String text, JsonParser parser) {
        this.text = text;
        this.parser = parser;
    }

    /** Reads one object. An error names the line and column, and quotes the text there. */
    public static Map<String, Object> parse(String text) {
        char[] json = TypedJson.mend(text, (at, cause) -> error(text, at, cause));
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
            JsonToken first = parser.nextToken();
            if (first == null) {
                throw new InputException("the file is empty. The least rig is {\"components\": []}.");
            }
            if (first != JsonToken.START_OBJECT) {
                throw error(text, parser.currentTokenLocation(), "a rig file is one JSON object, in { }");
            }
            Map<String, Object> data = new RigJson(text, parser).object(1);
            if (parser.nextToken() != null) {
                throw error(text, parser.currentTokenLocation(), "there is more after the closing }");
            }
            return data;
        } catch (UnexpectedEndOfInputException e) {
            throw error(text, e.getLocation(), "the file is cut short, or a }, ] or quote is missing");
        } catch (JacksonException e) {
            // Jackson's advice is about its own features, which is no help to an animator.
            String cause = e.getOriginalMessage().replaceAll("(?s)( \\(for |: enable `|, from `| \\(not recog).*", "");
            throw error(text, e.getLocation(), "not valid JSON: " + cause);
        }
    }

    /** Indented text, in which whatever fits on a line stays on one. */
    public static String print(Map<String, Object> data) {
        return expanded(data, "") + "\n";
    }

    private Map<String, Object> object(int depth) {
        countGroup(depth);
        Map<String, Object> object = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            parser.nextToken();
            object.put(key, value(depth));
        }
        return object;
    }

    private @Nullable Object value(int depth) {
        count(SizeLimit.RIG_VALUES, ++values);
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(depth + 1);
            case START_ARRAY -> {
                countGroup(depth + 1);
                List<@Nullable Object> list = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    list.add(value(depth + 1));
                }
                yield list;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getString();
        };
    }

    private void countGroup(int depth) {
        count(SizeLimit.RIG_NESTING, depth);
        count(SizeLimit.RIG_GROUPS, ++groups);
    }

    private void count(SizeLimit limit, int count) {
        if (count > limit.most()) {
            throw error(text, parser.currentTokenLocation(), limit.refusal(count));
        }
    }

    private static InputException error(String text, int position, String cause) {
        int line = (int) text.substring(0, position + 1).lines().count();
        return error(text, line, position - text.lastIndexOf('\n', position), cause);
    }

    private static InputException error(String text, @Nullable TokenStreamLocation place, String cause) {
        if (place == null || place.getLineNr() < 1) {
            return new InputException(cause);
        }
        return error(text, place.getLineNr(), place.getColumnNr(), cause);
    }

    private static InputException error(String text, int lineNumber, int columnNumber, String cause) {
        String line = text.lines().skip(lineNumber - 1L).findFirst().orElse("");
        int column = Math.max(0, Math.min(line.length(), columnNumber - 1));
        String near = line.substring(Math.max(0, column - QUOTED), Math.min(line.length(), column + QUOTED))
                .replaceAll("\\p{Cntrl}", " ")
                .strip();
        return new InputException("line " + lineNumber + ", column " + (column + 1) + ": " + cause
                + (near.isEmpty() ? "" : ", near: " + near));
    }

    private static String print(@Nullable Object data, String indent, int used) {
        String line = oneLine(data);
        boolean numbers = data instanceof List<?> list && list.stream().allMatch(Number.class::isInstance);
        boolean breakable = data instanceof Map || (data instanceof List && !numbers);
        return breakable && indent.length() + used + line.length() > LINE_WIDTH ? expanded(data, indent) : line;
    }

    private static String expanded(@Nullable Object data, String indent) {
        String inner = indent + "  ";
        List<String> parts = new ArrayList<>();
        if (data instanceof Map<?, ?> object) {
            object.forEach((key, value) -> {
                String label = oneLine(key) + ": ";
                parts.add(inner + label + print(value, inner, label.length()));
            });
        } else if (data instanceof List<?> list) {
            list.forEach(item -> parts.add(inner + print(item, inner, 0)));
        }
        String lines = "\n" + String.join(",\n", parts) + "\n" + indent;
        return data instanceof Map ? "{" + lines + "}" : "[" + lines + "]";
    }

    private static String oneLine(@Nullable Object data) {
        if (data instanceof Map<?, ?> object) {
            return object.isEmpty()
                    ? "{}"
                    : object.entrySet().stream()
                            .map(member -> oneLine(member.getKey()) + ": " + oneLine(member.getValue()))
                            .collect(Collectors.joining(", ", "{ ", " }"));
        }
        if (data instanceof List<?> list) {
            return list.stream().map(RigJson::oneLine).collect(Collectors.joining(", ", "[", "]"));
        }
        if (data instanceof String text) {
            StringBuilder quoted = new StringBuilder("\"");
            JsonStringEncoder.getInstance().quoteAsString(text, quoted);
            return quoted.append('"').toString();
        }
        // The JDK's own digits differ between 17 and 25.
        if (data instanceof Float number) {
            return NumberOutput.toString(number.floatValue(), true);
        }
        return data instanceof Double number ? NumberOutput.toString(number.doubleValue(), true) : String.valueOf(data);
    }
}
