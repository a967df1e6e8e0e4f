/** The nonce without which the page's policy refuses a style sheet that a library writes. */
export const styleNonce = () => document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')?.content ?? '';
