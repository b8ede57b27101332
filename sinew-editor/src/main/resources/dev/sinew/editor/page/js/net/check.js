// While Check is on, keeps the foot contacts and faults of the clip on show up to date.
import { app, emit, on, setOption } from "../state/app.js";
import { attempt } from "../ui/toast.js";
import { request } from "./api.js";

/** How long the work must rest before it is checked, since a check bakes the whole clip. */
const REST_MS = 400;

export function keepChecking() {
  let [timer, isBusy] = [0, false];
  /** @type {Work | null} */
  let checked = null;
  const check = async () => {
    if (isBusy || app.gesture || !app.options.check || checked === app.work) return;
    [checked, isBusy] = [app.work, true];
    try {
      const findings = await (await request("/api/check", JSON.stringify(checked))).json();
      if (checked === app.work) app.findings = findings;
    } catch (error) {
      setOption("check", false);
      throw error;
    } finally {
      isBusy = false;
      emit("findings");
      later();
    }
  };
  const later = () => {
    if (checked !== app.work || !app.options.check) [app.findings, checked] = [null, null];
    clearTimeout(timer);
    timer = setTimeout(() => attempt(check), REST_MS);
  };
  on(["work", "options", "model"], later);
}
