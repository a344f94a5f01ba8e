<script lang="ts">
  import { getApp } from '../../widgets/app-context.ts';
  import Modal from '../../widgets/Modal.svelte';

  const { dumps } = getApp();
  const { onclose }: { onclose: () => void } = $props();
  const port = $derived(dumps.served?.listening?.port);
</script>

<Modal title="How to make a dump" width={620} {onclose}>
  <p>
    For C2 it takes a <b>debug JVM</b>; a product JVM refuses these flags. Build OpenJDK with
    <code>bash configure --with-debug-level=fastdebug && make images</code>, and run your program with it:
  </p>
  <pre>java -Xbatch -XX:CompileCommand=compileonly,Demo::saxpy \
     -XX:PrintIdealGraphLevel=3 -XX:PrintIdealGraphFile=dump.xml Demo</pre>
  <p>
    Then drop <code>dump.xml</code> on this page, or run <code>idealscope dump.xml</code>. Level 1 has the main phases,
    and higher levels have more. Each compiler thread writes a file of its own, such as <code>dump1.xml</code>; open
    them together.
  </p>
  <p>
    <code>idealscope run -- java Demo</code> adds the flags for you. Node lines from <code>-XX:+PrintIdeal</code>, a
    review or a bug report open with Ctrl+V.
  </p>
  {#if port !== undefined}
    <p>
      Without <code>-XX:PrintIdealGraphFile</code>{#if port !== 4444}, and with <code>
          -XX:PrintIdealGraphPort={port}
        </code>{/if}, the JVM sends its graphs here as it compiles.
    </p>
  {/if}
  <p>For <b>Graal</b>, any GraalVM will do. It writes <code>.bgv</code> files into <code>graal_dumps</code>:</p>
  <pre>java -Djdk.graal.Dump=:1 -Djdk.graal.MethodFilter=Demo.saxpy Demo</pre>
  <p class="quiet">Your files stay on this machine.</p>
</Modal>

<style>
  pre {
    padding: var(--gap);
    border-radius: var(--radius);
    background: var(--bar);
    white-space: pre-wrap;
  }
</style>
