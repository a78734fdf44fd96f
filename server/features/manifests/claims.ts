// The objects of GitOps tools. What they deploy is not rendered, but how often they look for it is harmless.
import type { Claim } from '../../model/claim.ts';

const SOURCES = ['GitRepository', 'OCIRepository', 'HelmRepository', 'HelmChart', 'Bucket'];

export const manifestClaims: readonly Claim[] = [
  {
    kinds: ['HelmRelease.helm.toolkit.fluxcd.io', 'HelmRelease.helm.fluxcd.io'],
    harmless: [
      'spec.interval|timeout|suspend|dependsOn|maxHistory|install|upgrade|rollback|uninstall|test|driftDetection',
      'spec.serviceAccountName|persistentClient|waitStrategy|healthCheckExprs',
      'spec.chart.spec.interval|verify',
    ],
    freeForm: ['spec.values|postRenderers'],
    advice: { spec: 'Compare what `helm template` prints before and after.' },
  },
  {
    kinds: ['HelmChart.helm.cattle.io', 'HelmChartConfig.helm.cattle.io'],
    freeForm: ['spec.valuesContent'],
    advice: { spec: 'Compare what `helm template` prints before and after.' },
  },
  {
    kinds: ['Kustomization.kustomize.toolkit.fluxcd.io'],
    harmless: [
      'spec.interval|retryInterval|timeout|suspend|dependsOn|wait|healthChecks|healthCheckExprs|images',
      'spec.prune|force|validation|deletionPolicy|serviceAccountName',
    ],
    freeForm: ['spec.patches'],
    advice: { spec: 'Compare what `flux build kustomization` prints before and after.' },
  },
  {
    kinds: SOURCES.map((kind) => `${kind}.source.toolkit.fluxcd.io`),
    harmless: ['spec.interval|timeout|suspend|verify|provider|secretRef|certSecretRef|serviceAccountName'],
    advice: { 'spec.ref|version|url': 'Compare what the old and the new version deploy.' },
  },
  {
    kinds: ['Application.argoproj.io'],
    harmless: ['spec.project|info|revisionHistoryLimit|syncPolicy|ignoreDifferences'],
    freeForm: ['spec.source.helm|kustomize', 'spec.sources.*.helm|kustomize'],
    advice: { spec: 'Compare what `argocd app manifests` prints before and after.' },
  },
  {
    kinds: ['Certificate.cert-manager.io'],
    harmless: ['spec.duration|renewBefore*|revisionHistoryLimit|secretTemplate'],
  },
];
