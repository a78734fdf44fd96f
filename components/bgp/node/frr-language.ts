import type { CodeEditorProps } from '@/components/editor/code-editor';

/** Enough of FRR's syntax to tell commands, names and numbers apart. */
export const FRR: CodeEditorProps['language'] = {
  id: 'frr',
  grammar: {
    defaultToken: '',
    tokenizer: {
      root: [
        [/\s*[!#].*$/, 'comment'],
        [/<[^>]*>/, 'comment'],
        [/(prefix-list|route-map|profile|vrf|hostname)(\s+)(\S+)/, ['keyword', '', 'string']],
        [/(?:[\d.]+|[\da-fA-F]*:[\da-fA-F:.]*)(?:\/\d+)?(?!\S)/, 'number'],
        [
          /(?:router|bgp|neighbor|network|address-family|exit[\w-]*|match|set|permit|deny|ip|ipv6|bfd|vni|import|log|no)(?!\S)/,
          'keyword',
        ],
        [/\S+/, ''],
      ],
    },
  },
};
