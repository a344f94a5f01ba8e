import { expose } from 'comlink';
import { layOut } from '../../src/layout/lay-out.ts';
import type { WorkerApis } from '../protocol/workers.ts';
import { paintApi } from './paint-api.ts';
import { browserPlatform } from './platform.ts';
import { createReaderApi } from './reader/api.ts';

const APIS: WorkerApis = {
  reader: createReaderApi(browserPlatform),
  layout: { serve: (port: MessagePort) => expose({ layOut }, port) },
  painter: paintApi,
};

expose(APIS[self.name as keyof WorkerApis]);
