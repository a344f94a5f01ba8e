import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { scratch } from '../node/scratch.ts';
import { CLI } from './built.ts';

/** Stands in for a JVM: it writes the dump that the checked-out commit holds. */
const JAVA = `#!/bin/sh
for flag; do case $flag in -XX:PrintIdealGraphFile=*) gzip -dc dump.gz > "\${flag#*=}";; esac; done
`;

test("the manual's script lets git bisect find the commit that changed the code, past one that does not build", () => {
  const manual = readFileSync(new URL('../../docs/comparing.md', import.meta.url), 'utf8');
  const programs = {
    'bin/idealscope': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    'bin/make': '#!/bin/sh\n! grep -q broken state\n',
    'jdk/build/linux-fastdebug/images/jdk/bin/java': JAVA,
    'bisect.sh': '',
  };
  const path = scratch(programs);
  writeFileSync(path('bisect.sh'), /```sh\n(#!.*?)```/s.exec(manual)![1].replaceAll('/tmp/', `${path()}/`));
  for (const program of Object.keys(programs)) chmodSync(path(program), 0o755);
  copyFileSync(sample('jdk25/saxpy.xml.gz'), path('good.xml'));

  const env = { PATH: `${path('bin')}:${process.env.PATH}`, HOME: path(), GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      ...{ cwd: path('jdk'), env, encoding: 'utf8', stdio: 'pipe' },
    });
  git('init');
  const history = [
    'saxpy',
    'saxpy-again',
    'saxpy-again',
    'broken',
    'saxpy-again',
    'saxpy-scalar',
    'saxpy-scalar',
    'saxpy-scalar',
  ];
  history.forEach((state, at) => {
    writeFileSync(path('jdk/state'), `${at} ${state}`);
    copyFileSync(sample(`jdk25/${state === 'broken' ? 'saxpy-scalar' : state}.xml.gz`), path('jdk/dump.gz'));
    git('add', 'state', 'dump.gz');
    git('commit', '-m', `change ${at}`);
  });
  git('bisect', 'start', 'HEAD', `HEAD~${history.length - 1}`);
  git('bisect', 'run', path('bisect.sh'));
  expect(git('bisect', 'log')).toMatch(/# skip: .* change 3\n[^]*# first .?bad.? commit: .* change 5\n/);
});
