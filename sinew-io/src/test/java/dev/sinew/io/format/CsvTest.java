package dev.sinew.io.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @ParameterizedTest
    @ValueSource(strings = {"", " ", "a,", "a,\"open", "\"", "a,\"b\"c", "a\nb,c", "\"a\nb\",c", "a,\"b\" "})
    void aRowLeavesNothingToTheNext(String row) {
        Csv csv = new Csv(',');
        csv.cells(row);
        assertThat(csv.cells("1, \"left, hand\" ,3")).containsExactly("1", "left, hand", "3");
        assertThat(csv.cells("4,5")).containsExactly("4", "5");
    }
}
