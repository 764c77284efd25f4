import { isSite } from "../site/contents";

export function saveFile(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Makes a button that saves a file a link too, where the file has an address. */
export const linkTo = (href: string): object => (isSite ? {} : { component: "a", href });
