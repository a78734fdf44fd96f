import type { GraphQLResolveInfo } from 'graphql';
import { perObject } from '../../../common/collections.ts';
import type { View } from '../../changes/view.ts';

/** By the name of the top field, since one query may ask about several views. Each query has a context of its own. */
const viewsOf = perObject((_context: object) => new Map<string | number, View>());

/** Lets the fields below a top field find the view that it answers for. */
export function answeringFor(context: object, { path }: GraphQLResolveInfo, view: View): View {
  viewsOf(context).set(path.key, view);
  return view;
}

export function answeredView(context: object, { path }: GraphQLResolveInfo): View | undefined {
  let top = path;
  while (top.prev) top = top.prev;
  return viewsOf(context).get(top.key);
}
