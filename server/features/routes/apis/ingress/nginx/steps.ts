import type { Origin } from '../../../../../../common/field.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { Interceptor } from '../../../table/interceptor.ts';
import type { Action, Condition, Influence } from '../../../table/types.ts';
import type { Certificate } from './certificates.ts';
import type { NginxController } from './controllers.ts';
import type { Server } from './servers.ts';

/** One server, as the requests for one host meet it over one scheme. */
export interface Site {
  readonly snapshot: Snapshot;
  readonly controller: NginxController;
  readonly server: Server;
  readonly scheme: 'http' | 'https';
  readonly certificate: Certificate | undefined;
}

/** One thing that a location does. Of its steps, the first that applies answers, and each becomes a row. */
export interface Step {
  readonly name?: string | undefined;
  /** Where that is not the location's own path. */
  readonly origin?: Origin;
  /** Without it, the step takes all that is left. */
  readonly when?: readonly Condition[];
  readonly action: Action;
  readonly traits?: readonly string[];
  readonly interceptors?: readonly Interceptor[];
  readonly influences?: readonly Influence[];
}
