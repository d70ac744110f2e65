export function download(content: Blob, name: string, extension: string): void {
  const stem =
    name
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 80) || "espalier";
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: `${stem}.${extension}`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
