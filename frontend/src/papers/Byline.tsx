import { Anchor } from "@mantine/core";
import type { Paper } from "../api/types";
import { Tag } from "../components/Tag";
import { isSite } from "../site/contents";

/** Marks a paper that is the operator's, and not curvebench's. */
export function AddedTag({ paper }: { paper: Paper | undefined }) {
  const file = paper?.file;
  const meaning = `Whoever runs this site added it, as ${file}. curvebench does not ship it.`;
  return (
    file && (
      <Tag term={{ label: isSite ? "the artifact's paper" : "added by the operator", meaning }} />
    )
  );
}

export function Byline({ paper }: { paper: Paper }) {
  const { authors, venue, year, doi, url } = paper;
  const links = [
    doi && {
      href: `https://doi.org/${doi.replace(/[#?%]/g, encodeURIComponent)}`,
      text: `doi:${doi}`,
    },
    url && /^https?:\/\//.test(url) && { href: url, text: url },
  ];
  return (
    <span style={{ overflowWrap: "anywhere" }}>
      {authors.join(", ")}. {venue ?? year}.{" "}
      {links.map(
        (link) =>
          link && (
            <span key={link.text}>
              <Anchor inherit underline="always" href={link.href} rel="noreferrer">
                {link.text}
              </Anchor>{" "}
            </span>
          ),
      )}
      <AddedTag paper={paper} />
    </span>
  );
}
