// `./dev lint` runs this from the top of the project.
import js from '@eslint/js';
import globals from 'globals';

const MARKUP = /^(innerHTML|outerHTML|insertAdjacentHTML|write)$/;
const NO_MARKUP = {
  selector: `MemberExpression[property.name=${MARKUP}]`,
  message: 'Text must stay text: use element().',
};
const NAMED_IMPORTS = {
  selector: 'ImportDefaultSpecifier, ImportNamespaceSpecifier',
  message: 'embed_pages.cmake joins the modules, so import by name.',
};

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: 'error', 'max-len': ['error', 120], 'no-var': 'error', 'prefer-const': 'error' },
  },
  { files: ['web/**'], rules: { 'no-restricted-syntax': ['error', NO_MARKUP, NAMED_IMPORTS] } },
  { files: ['web/play/**'], rules: { 'no-restricted-syntax': ['error', NO_MARKUP] } },
  { files: ['web/play/engine/**', 'web/play/site/**'], rules: { 'no-restricted-syntax': 'off' } }, // which draw nothing
  { files: ['tests/**', 'web/play/site/**'], languageOptions: { globals: globals.node } },
];
