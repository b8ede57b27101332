declare module "gltf-validator" {
  export function validateBytes(
    data: Uint8Array,
    options: { maxIssues: number; externalResourceFunction: (uri: string) => Promise<Uint8Array> },
  ): Promise<{ issues: { messages: { code: string; severity: number }[] } }>;
}
