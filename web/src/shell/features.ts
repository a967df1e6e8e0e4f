import { config } from '../config';
import { data } from '../data';
import { history } from '../history';
import { plugins } from '../plugins';
import { provenance } from '../provenance';
import { templates } from '../templates';
import { tenants } from '../tenants';
import { versions } from '../versions';

/** In the order of menus. */
export const features = [config, data, provenance, history, versions, templates, plugins, tenants];
