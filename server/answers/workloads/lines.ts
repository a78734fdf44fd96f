import type { z } from 'zod';
import { groupBy } from '../../../common/collections.ts';
import { describeRef, kindLabel, type ObjectRef } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { type Line, styled, table } from '../lines.ts';
import type { graphJson, listJson, selectionJson } from './json.ts';

type Graph = z.infer<typeof graphJson>;

export function listLines({ workloads, services, applications, gaps }: z.infer<typeof listJson>): Line[] {
  return paragraphs(
    tableIfAny(
      ['namespace', 'workload', 'status', 'services'],
      workloads.map((each) => [each.namespace ?? '', shortRef(each), each.status.text, listed(each.services)]),
    ),
    tableIfAny(
      ['namespace', 'service', 'status', 'selector'],
      services.map(({ namespace, name, status, selector = '' }) => [namespace, name, status.text, selector]),
    ),
    tableIfAny(
      ['namespace', 'application', 'status'],
      applications.map((each) => [each.namespace ?? '', shortRef(each), each.status.text]),
    ),
    workloads.length + services.length + applications.length === 0 ? ['No workloads or Services.'] : [],
    gaps,
  );
}

export function selectionLines({ pods, templates, nearMisses, gaps }: z.infer<typeof selectionJson>): Line[] {
  const rows = pods.map(({ namespace, name, status, workload, node = '' }) => [
    namespace,
    name,
    status,
    workload ? shortRef(workload) : '',
    node,
  ]);
  return paragraphs(
    rows.length > 0 ? table(['namespace', 'pod', 'status', 'workload', 'node'], rows) : ['No pod matches.'],
    templates.map((workload) => `${describeRef(workload)} has no pods, but its pod template matches.`),
    nearMissLines(nearMisses),
    gaps,
  );
}

/** A tree from each vertex that nothing leads to. What was shown once is not opened again. */
export function graphLines({ vertices, links, nearMisses, selectedBy }: Graph): Line[] {
  const byId = new Map(vertices.map((vertex) => [vertex.id, vertex]));
  const linksFrom = groupBy(links, ({ from }) => from);
  const shown = new Set<string>();
  const branch = (id: string, indent: string, link?: Graph['links'][number]): Line[] => {
    const { object, status, note } = byId.get(id) as Graph['vertices'][number];
    const state = [...new Set([status.text, link?.problem])].filter(Boolean).join(', ');
    const why = [link?.reason, note].filter(Boolean).join(' ');
    const line = [
      indent,
      styled('bold', describeRef(object)),
      state && ` (${state})`,
      styled('dim', why && `  ${why}`),
    ];
    if (shown.has(id)) return [line];
    shown.add(id);
    return [line, ...(linksFrom.get(id) ?? []).flatMap((next) => branch(next.to, `${indent}  `, next))];
  };
  const targets = new Set(links.map(({ to }) => to));
  // Members of an owner cycle are all led to, so they start trees of their own at the end.
  const roots = vertices.toSorted((a, b) => Number(targets.has(a.id)) - Number(targets.has(b.id)));
  return paragraphs(
    roots.flatMap(({ id }) => (shown.has(id) ? [] : branch(id, ''))),
    nearMissLines(nearMisses),
    tableIfAny(
      ['selected by', 'selector', 'effect'],
      selectedBy.map(({ object, selector, effect }) => [describeRef(object), selector || '(every pod)', effect]),
    ),
  );
}

function nearMissLines(misses: Graph['nearMisses']): Line[] {
  if (misses.length === 0) return [];
  return [styled('bold', 'Near misses'), ...misses.map(({ message }) => `  ${message.replaceAll('`', '')}`)];
}

function shortRef(ref: ObjectRef): string {
  return `${kindLabel(ref)}/${ref.name}`;
}

function tableIfAny(headings: readonly string[], rows: readonly (readonly string[])[]): Line[] {
  return rows.length > 0 ? table(headings, rows) : [];
}

function paragraphs(...blocks: (readonly Line[])[]): Line[] {
  return blocks.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}
