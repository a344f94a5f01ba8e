<script lang="ts">
  import type { Component } from 'svelte';
  import { hintOf, perform, type Action } from '../actions/action.ts';
  import { getApp } from './app-context.ts';

  const app = getApp();
  interface Props {
    action: Action;
    icon?: Component<{ size: number }>;
    text?: string;
    pressed?: boolean;
    outlined?: boolean;
  }

  const { action, icon: Icon, text, pressed, outlined }: Props = $props();
</script>

<button
  class={{ outlined, icon: !text }}
  title={hintOf(action)}
  aria-label={text ? undefined : action.title}
  aria-pressed={pressed}
  disabled={action.enabled?.(app) === false}
  onclick={() => perform(app, action)}
>
  {#if Icon}<Icon size={15} />{/if}{text}
</button>

<style>
  .icon {
    padding: 0 4px;
  }
</style>
