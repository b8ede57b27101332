package dev.sinew.crowd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final List<Integer> doneBy = new ArrayList<>();
    private final Workers workers = new Workers((number, worker) -> doneBy.add(worker));

    @Test
    void aDroppedHelperIsAskedAgain() {
        workers.run(2, task -> {}, 2);
        assertThat(doneBy).containsExactly(0, 0);
        for (int round = 0; round < 20; round++) {
            workers.run(2, Runnable::run, 2);
        }
        assertThat(doneBy).endsWith(1, 1);
    }

    @Test
    void aLateHelperStaysOutOfARoundForOneThread() {
        List<Runnable> queue = new ArrayList<>();
        boolean[] free = {false};
        Workers late = new Workers((number, worker) -> {
            doneBy.add(worker);
            if (free[0]) {
                queue.forEach(Runnable::run);
            }
        });
        late.run(2, queue::add, 2);
        free[0] = true;
        late.run(3, Runnable::run, 1);
        assertThat(queue).hasSize(1);
        assertThat(doneBy).containsExactly(0, 0, 0, 0, 0);
    }

    @Test
    void theJobsAreDoneWhenTheExecutorRefusesOrBreaks() {
        workers.run(2, task -> raise(new RejectedExecutionException()), 2);
        assertThatThrownBy(() -> workers.run(2, task -> raise(new IllegalStateException("broken")), 2))
                .hasMessage("broken");
        assertThat(doneBy).hasSize(4);
    }

    @Test
    void aCheckedExceptionOnAHelperReachesTheCaller() {
        IOException cause = new IOException("from a language without checked exceptions");
        Workers failing = new Workers((number, worker) -> raise(cause));
        assertThatThrownBy(() -> failing.run(2, Runnable::run, 2)).hasCause(cause);
    }

    @SuppressWarnings("unchecked")
    private static <E extends Throwable> void raise(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
