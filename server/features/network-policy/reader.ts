import type { Field } from '../../../common/field.ts';
import { listed } from '../../../common/text.ts';
import { readLabelSelector, type Selector } from '../../model/kube/selector.ts';
import { type Prefix, parsePrefix } from '../bgp/address.ts';
import type { Fault } from './policy.ts';
import { isPortNumber, isProtocol, MAX_PORT, type Protocol } from './ports.ts';

/** Reads the parts that all policies share, and collects what the API server would refuse in them. */
export class PolicyReader {
  readonly faults: Fault[] = [];

  /** Gives nothing, so that a `flatMap` can return it. */
  refuse(field: Field, reason: string): never[] {
    this.faults.push({ field, reason });
    return [];
  }

  /** Where a client does not validate strictly, an unknown field is dropped, and that widens a rule. */
  expectFields(parent: Field, ...names: string[]): void {
    if (parent.exists && !parent.record()) this.refuse(parent, 'it must be a map');
    for (const [key, field] of parent.entries()) {
      if (!names.includes(key) && !key.startsWith('$'))
        this.refuse(field, `there is no such field here, only ${listed(names, 'and', 10)}`);
    }
  }

  items(list: Field): Field[] {
    return !list.exists || Array.isArray(list.value) ? list.items() : this.refuse(list, 'it must be a list');
  }

  selector(field: Field): Selector | undefined {
    if (!field.exists) return undefined;
    this.expectFields(field, 'matchLabels', 'matchExpressions');
    const read = readLabelSelector(field);
    return 'selector' in read ? read.selector : this.refuse(read.field, read.fault);
  }

  prefix(field: Field): Prefix[] {
    const prefix = parsePrefix(field.text() ?? '');
    return prefix ? [prefix] : this.refuse(field, 'it must be a CIDR, such as 192.0.2.0/24 or 192.0.2.1/32');
  }

  protocol(field: Field): Protocol {
    const { value } = field;
    if (field.exists && !isProtocol(value)) this.refuse(field, 'the protocol must be TCP, UDP or SCTP');
    return isProtocol(value) ? value : 'TCP';
  }

  port(field: Field): number {
    if (isPortNumber(field.value)) return field.value;
    this.refuse(field, `a port must be a number from 1 to ${MAX_PORT}`);
    return 1;
  }
}
