import type { ReactNode } from 'react';
import { draftFileName, useDraftEntry } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { OriginFieldsFragment, RefFieldsFragment } from '@/client/generated/graphql';
import { objectHref, refName } from '@/client/refs';
import { Name, TextLink } from './text';

graphql(`
  fragment RefFields on ObjectRef { apiVersion kind namespace name kindLabel }
`);

graphql(`
  fragment OriginFields on Origin { object { ...RefFields } path location { file line column } }
`);

/** The kind in grey, and the name as a link to the object's YAML. */
export function ObjectLink({ object, path }: { object: RefFieldsFragment; path?: string }): ReactNode {
  return (
    <span className="inline-flex min-w-0 max-w-full gap-1">
      <span className="shrink-0 text-muted">{object.kindLabel}</span>{' '}
      <TextLink href={objectHref(object, path)} className="flex min-w-0">
        <Name>{refName(object)}</Name>
      </TextLink>
    </span>
  );
}

/** An object, the field in it, and the file and line where there is one. */
export function OriginLink({ origin: { object, path, location } }: { origin: OriginFieldsFragment }): ReactNode {
  // A form's own object is checked before it is in the draft, and until then may have no page.
  const isOnlyInForm = !useDraftEntry(object) && location?.file === draftFileName(object);
  return (
    <span className="inline-flex max-w-full flex-wrap items-baseline gap-x-2">
      {isOnlyInForm ? (
        <span className="text-muted">{`${object.kindLabel} ${refName(object)}`}</span>
      ) : (
        <ObjectLink object={object} path={path} />
      )}
      {path && <span className="wrap-anywhere font-mono text-muted text-xs">{path}</span>}
      {location && (
        <span className="wrap-anywhere text-muted text-xs">
          {location.file.startsWith('draft/') ? `draft, line ${location.line}` : `${location.file}:${location.line}`}
        </span>
      )}
    </span>
  );
}
