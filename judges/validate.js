// Prints a line for each file named: the codes of the errors that the Khronos validator finds in it.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { validateBytes } from "gltf-validator";

for (const file of process.argv.slice(2)) {
  const report = await validateBytes(new Uint8Array(await readFile(file)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) => new Uint8Array(await readFile(join(dirname(file), decodeURI(uri)))),
  });
  const errors = report.issues.messages.filter((issue) => issue.severity === 0);
  console.log(errors.map((issue) => issue.code).join(" "));
}
