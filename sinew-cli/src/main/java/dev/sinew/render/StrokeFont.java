package dev.sinew.render;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Path2D;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Letters as pen strokes, since a server may have no fonts at all. */
final class StrokeFont {
    /**
     * Each glyph is its character and then strokes, parted by slashes, of digit pairs x y. Capitals run from y = 0 down
     * to the baseline at 6; small letters start at 2. A point after ~ is a corner that the pen rounds.
     */
    private static final Map<Character, String> GLYPHS = Arrays.stream(
                    """
            0 20~4043~4626~0603~0020; 1 012026; 2 01~1020~4042~430646; 3 01~1020~4041~4323~4344~4626~1605; 4 36300444;
            5 40000222~4244~4626~1605; 6 30~0003~0626~4644~4222~1203; 7 004016; 8 23~0301~0020~4041~4323~0305~0626~4645~4323;
            9 16~4643~4020~0002~0424~3443; A 062046/1434; B 060020~4041~432303/23~4344~462606; C 41~3020~0003~0626~3645;
            D 060010~4043~461606; E 40000646/0333; F 400006/0333; G 41~3020~0003~0626~464323; H 0006/4046/0343; I 0006;
            J 3034~3616~0605; K 0006/4004/1346; L 000646; M 0600366066; N 06004640; O 20~5053~5626~0603~0020;
            P 060020~4042~442404; Q 20~5053~5626~0603~0020/3557; R 060020~4041~432303/2346;
            S 41~3020~0001~0323~4345~4626~1605; T 0040/2026; U 0004~0626~464440; V 002640; W 0016325660; X 0046/4006;
            Y 002340/2326; Z 00400646; a 4246/44~4222~0204~0626~4644; b 0006/04~0222~4244~4626~0604;
            c 3222~0204~062636; d 4046/44~4222~0204~0626~4644; e 0444~4222~0204~062636; f 30~101216/0232;
            g 4246~482818/44~4222~0204~0626~4644; h 0006/04~0222~424446; i 0206/0000; j 1217~1808/1010;
            k 0006/3204/1436; l 0006; m 0206/04~0212~323436/34~3242~626466; n 0206/04~0222~424446;
            o 22~4244~4626~0604~0222; p 0208/04~0222~4244~4626~0604; q 4248/44~4222~0204~0626~4644; r 0206/04~0232;
            s 3222~0203~0414~3435~361606; t 1015~1636/0232; u 0204~0626~4644/4246; v 022642; w 0216335662;
            x 0246/4206; y 0226/42261808; z 02320636; . 0606; , 1607; : 0202/0606; - 0424; _ 0747; + 0444/2226;
            ( 20~0327; ) 00~2307; | 0007; / 3006; ? 01~1020~4041~432324/2626
            """.strip().split(";\\s+", -1))
            .collect(Collectors.toUnmodifiableMap(glyph -> glyph.charAt(0), glyph -> glyph.substring(2)));

    private static final float GAP = 1.7f;
    private static final float SPACE = 3;

    private final Path2D.Float path = new Path2D.Float();
    private final float unit;
    private float width;

    /** Lays out a line whose capitals are {@code height} pixels tall. */
    StrokeFont(String text, float height) {
        unit = height / 6;
        String plain = Normalizer.normalize(text, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
        plain.chars().forEach(c -> add((char) c));
    }

    float width() {
        return width;
    }

    /** Draws from the left end of the baseline, with a halo that keeps it readable over a picture. */
    void draw(Graphics2D canvas, float x, float y, Color ink, Color halo) {
        canvas.translate(x, y - 6 * unit);
        canvas.setColor(halo);
        canvas.setStroke(new BasicStroke(2.2f * unit, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        canvas.draw(path);
        canvas.setColor(ink);
        canvas.setStroke(new BasicStroke(0.8f * unit, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        canvas.draw(path);
        canvas.translate(-x, 6 * unit - y);
    }

    private void add(char character) {
        if (character == ' ') {
            width += SPACE * unit;
            return;
        }
        String glyph = Objects.requireNonNull(GLYPHS.getOrDefault(character, GLYPHS.get('?')));
        float right = width;
        boolean penDown = false;
        for (int at = 0; at < glyph.length(); ) {
            if (glyph.charAt(at) == '/') {
                penDown = false;
                at++;
                continue;
            }
            if (glyph.charAt(at) == '~') {
                path.quadTo(x(glyph, at + 1), y(glyph, at + 1), x(glyph, at + 3), y(glyph, at + 3));
                at += 3;
            } else if (penDown) {
                path.lineTo(x(glyph, at), y(glyph, at));
            } else {
                path.moveTo(x(glyph, at), y(glyph, at));
            }
            right = Math.max(right, x(glyph, at));
            penDown = true;
            at += 2;
        }
        width = right + GAP * unit;
    }

    private float x(String glyph, int at) {
        return width + 0.85f * unit * (glyph.charAt(at) - '0');
    }

    private float y(String glyph, int at) {
        return unit * (glyph.charAt(at + 1) - '0');
    }
}
