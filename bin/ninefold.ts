#!/usr/bin/env node
import { main } from '../lib/cli/main';
import { version } from '../package.json';

void main(version);
