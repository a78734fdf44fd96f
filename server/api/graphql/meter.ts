// Cost is counted as a query runs. An estimate made beforehand would have to guess the length of every list, and would
// refuse fair questions about small clusters or allow ruinous ones about large.
import {
  defaultFieldResolver,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getNamedType,
  isLeafType,
  isObjectType,
  Kind,
  type SelectionSetNode,
} from 'graphql';
import { perObject } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { Budget } from '../../model/budget.ts';
import { Pacer } from '../../model/pacer.ts';
import { MAX_QUERY_COST } from '../limits.ts';

type Resolver = GraphQLFieldResolver<unknown, object>;

const CHARACTERS_PER_POINT = 200;

export const TOO_COSTLY = new UserError(
  'TOO_LARGE',
  `The answer would have more than ${MAX_QUERY_COST.toLocaleString('en')} fields. Ask for fewer, or for smaller pages.`,
);

/** Each query has a context of its own. */
const meterOf = perObject((_context: object) => ({ budget: new Budget(MAX_QUERY_COST), pacer: new Pacer() }));

/** Makes every field pay for itself, and a long query give way to others between objects. */
export function metered(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith('__')) continue;
    for (const field of Object.values(type.getFields())) {
      const plain = field.resolve ?? defaultFieldResolver;
      const paying = isLeafType(getNamedType(field.type)) ? payingByLength(plain) : payingByFields(plain);
      // A subscription has one context for all its events, and each is small.
      field.resolve = (parent, args, context, info): unknown =>
        (info.operation.operation === 'subscription' ? plain : paying)(parent, args, context, info);
    }
  }
  return schema;
}

export function isOverBudget(context: object): boolean {
  return meterOf(context).budget.exhausted;
}

function payingByLength(resolve: Resolver): Resolver {
  return (parent, args, context, info) => {
    pay(context, 0);
    return whenReady(resolve(parent, args, context, info), (value) => {
      const text = typeof value === 'object' ? JSON.stringify(value) : `${value}`;
      pay(context, Math.floor(text.length / CHARACTERS_PER_POINT));
      return value;
    });
  };
}

/** Objects pay for their fields in advance, so that a wide query is stopped before it fans out. */
function payingByFields(resolve: Resolver): Resolver {
  return (parent, args, context, info) => {
    const { pacer } = meterOf(context);
    const work = (): unknown => {
      pay(context, 0);
      return whenReady(resolve(parent, args, context, info), (value) => {
        const width = info.fieldNodes.reduce((sum, { selectionSet }) => sum + widthOf(selectionSet, info), 0);
        pay(context, width * (Array.isArray(value) ? value.length : 1));
        return Array.isArray(value) && value.length > 1 ? value.map((item) => pacer.turn(item)) : value;
      });
    };
    // A field with arguments asks a question, which may take a while.
    return pacer.isSliceSpent && Object.keys(args).length > 0 ? pacer.turn(undefined).then(work) : work();
  };
}

function widthOf(set: SelectionSetNode | undefined, info: GraphQLResolveInfo): number {
  return (set?.selections ?? []).reduce((sum, selection) => {
    if (selection.kind === Kind.FIELD) return sum + 1;
    const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : info.fragments[selection.name.value];
    return sum + widthOf(fragment?.selectionSet, info);
  }, 0);
}

function pay(context: object, points: number): void {
  if (!meterOf(context).budget.spend(points)) throw TOO_COSTLY;
}

function whenReady(value: unknown, use: (value: unknown) => unknown): unknown {
  return value instanceof Promise ? value.then(use) : use(value);
}
