import { combine } from '../form/combine';

/** UpdateAttribute's rules, which NiFi keeps as XML in the annotation data. */
export interface Criteria {
  policy: string;
  rules: Rule[];
}

export interface Rule {
  id: string;
  name: string;
  comments: string;
  conditions: { id: string; expression: string }[];
  actions: { id: string; attribute: string; value: string }[];
}

const childrenOf = (parent: Element, tag: string) => [...parent.children].filter((child) => child.localName === tag);

function fieldsOf<Tag extends string>(parent: Element, ...tags: Tag[]) {
  return Object.fromEntries(tags.map((tag) => [tag, childrenOf(parent, tag)[0]?.textContent ?? ''])) as Record<Tag, string>;
}

/** Gives nothing for text that is not XML. */
export function parseCriteria(xml: string): Criteria | undefined {
  if (!xml.trim()) return { policy: 'USE_CLONE', rules: [] };
  const root = new DOMParser().parseFromString(xml.trim(), 'application/xml').documentElement;
  if (root.querySelector('parsererror')) return undefined;
  return {
    policy: fieldsOf(root, 'flowFilePolicy').flowFilePolicy.trim() || 'USE_CLONE',
    rules: childrenOf(root, 'rules').map((rule) => ({
      ...fieldsOf(rule, 'id', 'name', 'comments'),
      conditions: childrenOf(rule, 'conditions').map((condition) => fieldsOf(condition, 'id', 'expression')),
      actions: childrenOf(rule, 'actions').map((action) => fieldsOf(action, 'id', 'attribute', 'value')),
    })),
  };
}

export function formatCriteria({ policy, rules }: Criteria) {
  const xml = document.implementation.createDocument(null, '');
  function element(tag: string, content: string | object): Element {
    const made = xml.createElement(tag);
    if (typeof content === 'string') made.textContent = content;
    else made.append(...Object.entries(content).flatMap(([name, value]) => [value].flat().map((each) => element(name, each))));
    return made;
  }
  const root = element('criteria', {
    flowFilePolicy: policy,
    rules: rules.map((rule) => ({ ...rule, comments: rule.comments || [] })),
  });
  // A parser would read a bare carriage return as a line feed.
  return new XMLSerializer().serializeToString(root).replaceAll('\r', '&#13;');
}

/** Joins two people's changes rule by rule. XML that is not well-formed has no parts. */
export function combineCriteria(baseXml: string, myXml: string, theirXml: string) {
  const [base, mine, theirs] = [baseXml, myXml, theirXml].map(parseCriteria);
  if (!base || !mine || !theirs) return myXml;
  const combined = combine(base, mine, theirs);
  return combined.rules.length > 0 ? formatCriteria(combined) : '';
}
