// The build turns a style sheet into its text.
declare module "*.css" {
  const text: string;
  export default text;
}

// The build lists the gallery.
declare module "#presets" {
  const presets: Record<string, () => Promise<{ default: string }>>;
  export default presets;
}

// And a compressed file into its bytes.
declare module "*.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
