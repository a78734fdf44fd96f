/** @type {import('next').NextConfig} */
export default {
  // The pages are static files that the API's own process serves.
  output: 'export',
  trailingSlash: true,
  // `npm run types` checks them.
  typescript: { ignoreBuildErrors: true },
  turbopack: {
    // monaco-yaml and monaco-graphql still import the worker by its old path.
    resolveAlias: { 'monaco-editor/esm/vs/editor/editor.worker.js': 'monaco-editor/editor/editor.worker.js' },
  },
  experimental: { turbopackFileSystemCacheForBuild: true },
};
