import { TextLink } from "../components/TextLink";

export function ProjectLink({ name }: { name: string }) {
  return (
    <TextLink to="/projects/$name" params={{ name }}>
      {name}
    </TextLink>
  );
}
