import { TextLink } from "../components/TextLink";
import { isSite } from "../site/contents";

export function ProjectLink({ name }: { name: string }) {
  if (isSite) return name;
  return (
    <TextLink to="/projects/$name" params={{ name }}>
      {name}
    </TextLink>
  );
}
